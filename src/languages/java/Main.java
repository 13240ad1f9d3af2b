public class Main implements java.lang.Runnable {
    public static void main(String[] words) {
        new java.lang.Thread(null, new Main(), "main", $STACK_BYTESL).start();
    }

    public void run() {
        java.io.PrintStream out = java.lang.System.out;
        java.lang.System.setOut(java.lang.System.err);
        java.util.Locale.setDefault(java.util.Locale.US);
        try {
            java.io.ByteArrayOutputStream input = new java.io.ByteArrayOutputStream();
            byte[] chunk = new byte[1 << 16];
            for (int size; (size = java.lang.System.in.read(chunk)) > 0;) input.write(chunk, 0, size);
            java.util.List<String> answer = TcrunCall.call(TcrunFormat.scalars(input.toString("UTF-8")).iterator());
            out.write((TcrunFormat.line(answer) + "\n").getBytes("UTF-8"));
            out.flush();
            java.lang.System.exit(0);
        } catch (java.lang.Throwable error) {
            error.printStackTrace();
            java.lang.System.exit(1);
        }
    }
}
