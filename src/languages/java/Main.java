public class Main implements java.lang.Runnable {
    public static void main(String[] words) {
        new java.lang.Thread(null, new Main(), "main", $STACK_BYTESL).start();
    }

    public void run() {
        java.io.PrintStream out = java.lang.System.out;
        java.lang.System.setOut(java.lang.System.err);
        try {
            java.util.List<String> tokens = new java.util.ArrayList<String>();
            java.io.BufferedReader in = new java.io.BufferedReader(new java.io.InputStreamReader(java.lang.System.in, "UTF-8"));
            for (String line; (line = in.readLine()) != null;) {
                java.util.StringTokenizer split = new java.util.StringTokenizer(line);
                while (split.hasMoreTokens()) tokens.add(split.nextToken());
            }
            java.util.List<String> answer = TcrunCall.call(tokens.iterator());
            for (String text : answer) {
                if (!text.matches($ANSWER_IS_A_LINE ? "(.*\\S)?" : "\\S+")) {
                    java.lang.System.err.println("error: the plain format cannot carry the answer");
                    java.lang.System.exit(2);
                }
            }
            out.write((String.join(" ", answer) + "\n").getBytes("UTF-8"));
            out.flush();
            java.lang.System.exit(0);
        } catch (java.lang.Throwable error) {
            error.printStackTrace();
            java.lang.System.exit(1);
        }
    }
}
