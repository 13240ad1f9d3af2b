// Its arguments: the class of the call, the time limit in milliseconds, whether to serve many cases,
// and the two files. Library names are spelt out, since the solution may have classes of those names.
final class TcrunDriver implements java.lang.Runnable {
    private final String[] words;
    private final java.lang.ClassLoader loader;
    private volatile int code = 1;

    private TcrunDriver(String[] words, java.lang.ClassLoader loader) {
        this.words = words;
        this.loader = loader;
    }

    public static void main(String[] words) throws java.lang.Exception {
        java.lang.Runtime runtime = java.lang.Runtime.getRuntime();
        java.lang.ClassLoader own = TcrunDriver.class.getClassLoader();
        if (words[2].equals("false")) runtime.halt(new TcrunDriver(words, own).watch());

        java.net.URL[] classes = {TcrunDriver.class.getProtectionDomain().getCodeSource().getLocation()};
        java.io.OutputStream socket = new java.io.FileOutputStream(java.io.FileDescriptor.in);
        while (true) {
            socket.write("0 0\n".getBytes());
            if (java.lang.System.in.read() < 0) return;
            // A new loader gives the solution new statics.
            int code = new TcrunDriver(words, new java.net.URLClassLoader(classes, own.getParent())).watch();
            // The next case must not pay for this one's garbage.
            if (code != 0 || runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 8) runtime.halt(code);
        }
    }

    // A stack that is deep at the time limit is given time to overflow, which a busy machine delays.
    private int watch() throws java.lang.InterruptedException {
        java.lang.Thread thread = new java.lang.Thread(null, this, "main", $STACK_BYTESL);
        thread.start();
        thread.join(java.lang.Long.parseLong(words[1]) + 2);
        if (thread.isAlive() && isDeep(thread)) thread.join();
        java.lang.System.out.flush();
        return code;
    }

    // `Thread.getStackTrace` would copy millions of frames, and take a gigabyte for it.
    private static boolean isDeep(java.lang.Thread thread) {
        java.lang.management.ThreadInfo info =
            java.lang.management.ManagementFactory.getThreadMXBean().getThreadInfo(thread.getId(), 1000);
        return info == null || info.getStackTrace().length >= 1000;
    }

    public void run() {
        try {
            java.lang.reflect.Method call = loader.loadClass(words[0]).getDeclaredMethod("call", java.util.Iterator.class);
            call.setAccessible(true);
            java.util.List<String> input = java.nio.file.Files.readAllLines(java.nio.file.Paths.get(words[3]));
            java.lang.StringBuilder text = new java.lang.StringBuilder();
            for (java.lang.Object scalar : (java.util.List<?>) call.invoke(null, input.iterator())) {
                text.append(scalar).append('\n');
            }
            java.nio.file.Files.write(java.nio.file.Paths.get(words[4]), text.toString().getBytes("UTF-8"));
            code = 0;
        } catch (java.lang.reflect.InvocationTargetException wrapped) {
            report(wrapped.getCause());
        } catch (java.lang.Throwable error) {
            report(error);
        }
    }

    private void report(java.lang.Throwable error) {
        if (error instanceof java.lang.OutOfMemoryError) {
            code = $OUT_OF_MEMORY;
            return;
        }
        if (error instanceof java.lang.StackOverflowError) code = $STACK_OVERFLOW;
        // The judge shows the end of stderr, and the top of a trace is what tells.
        for (java.lang.Throwable part : new java.lang.Throwable[] {error, error.getCause()}) {
            if (part == null) continue;
            java.lang.System.err.println(part);
            java.lang.StackTraceElement[] trace = part.getStackTrace();
            for (int i = 0; i < trace.length && i < 6 && !trace[i].getClassName().endsWith("TcrunCall"); i++) {
                java.lang.System.err.println("\tat " + trace[i]);
            }
        }
    }
}
