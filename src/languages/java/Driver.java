// Runs a class on a case. The arguments are the class of the call, the time limit in milliseconds,
// whether to serve many cases, and the files of the input and of the answer.
// Library names are spelt out, since the solution may have classes of those names.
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

        java.io.File classes = new java.io.File(java.lang.System.getProperty("java.class.path"));
        java.io.OutputStream socket = new java.io.FileOutputStream(java.io.FileDescriptor.in);
        while (true) {
            socket.write("0 0\n".getBytes());
            if (java.lang.System.in.read() < 0) return;
            // A new loader gives the solution new statics.
            int code = new TcrunDriver(words, new Loader(classes, own.getParent())).watch();
            // The next case must not pay for this one's garbage.
            if (code != 0 || runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 8) runtime.halt(code);
        }
    }

    // Reads each class once for all cases, and asks its parent only for those that are not the solution's.
    private static final class Loader extends java.lang.ClassLoader {
        private static final java.util.Map<String, byte[]> FILES = new java.util.concurrent.ConcurrentHashMap<String, byte[]>();
        private final java.io.File folder;

        Loader(java.io.File folder, java.lang.ClassLoader parent) {
            super(parent);
            this.folder = folder;
        }

        protected synchronized java.lang.Class<?> loadClass(String name, boolean resolves) throws java.lang.ClassNotFoundException {
            byte[] bytes = FILES.get(name);
            if (bytes == null) {
                java.io.File file = new java.io.File(folder, name.replace('.', '/').concat(".class"));
                try {
                    bytes = file.isFile() ? java.nio.file.Files.readAllBytes(file.toPath()) : new byte[0];
                } catch (java.io.IOException error) {
                    throw new java.lang.ClassNotFoundException(name, error);
                }
                FILES.put(name, bytes);
            }
            if (bytes.length == 0) return getParent().loadClass(name);
            java.lang.Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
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
            java.io.RandomAccessFile file = new java.io.RandomAccessFile(words[3], "r");
            byte[] bytes = new byte[(int) file.length()];
            file.readFully(bytes);
            file.close();
            java.util.List<String> input = new java.util.ArrayList<String>();
            String lines = new String(bytes, java.nio.charset.StandardCharsets.UTF_8);
            for (int at = 0, end; (end = lines.indexOf('\n', at)) >= 0; at = end + 1) input.add(lines.substring(at, end));
            java.lang.StringBuilder text = new java.lang.StringBuilder();
            for (java.lang.Object scalar : (java.util.List<?>) call.invoke(null, input.iterator())) {
                text.append(scalar).append('\n');
            }
            java.io.OutputStream answer = new java.io.FileOutputStream(words[4], true);
            answer.write(text.toString().getBytes(java.nio.charset.StandardCharsets.UTF_8));
            answer.close();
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
