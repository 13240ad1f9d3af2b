$PACKAGE

// Library names are spelt out, since the solution may have classes of the same names.
final class TcrunDriver implements java.lang.Runnable {
    public static void main(String[] args) {
        new java.lang.Thread(null, new TcrunDriver(), "main", $STACK_BYTESL).start();
    }

    public void run() {
        int code = 0;
        try {
            solve();
        } catch (java.lang.OutOfMemoryError error) {
            code = $OUT_OF_MEMORY;
        } catch (java.lang.Throwable error) {
            // The judge shows the end of stderr, and the top of a trace is what tells.
            java.lang.StackTraceElement[] trace = error.getStackTrace();
            error.setStackTrace(java.util.Arrays.copyOf(trace, java.lang.Math.min(trace.length, 6)));
            error.printStackTrace();
            code = 1;
        }
        java.lang.Runtime.getRuntime().halt(code);
    }

    private static void solve() throws java.lang.Throwable {
        java.io.BufferedReader in =
                new java.io.BufferedReader(new java.io.InputStreamReader(java.lang.System.in, "UTF-8"));
        $READ_ARGUMENTS
        $RETURNS answer = new $CLASS().$METHOD($ARGUMENTS);
        java.lang.StringBuilder text = new java.lang.StringBuilder();
        write(text, answer);
        try (java.io.OutputStream out = new java.io.FileOutputStream("answer")) {
            out.write(text.toString().getBytes("UTF-8"));
        }
    }

    private static void write(java.lang.StringBuilder text, java.lang.Object value) {
        if (value == null) {
            throw new java.lang.NullPointerException("the answer is null, or holds a null");
        } else if (value.getClass().isArray()) {
            text.append('{');
            for (int i = 0; i < java.lang.reflect.Array.getLength(value); i++) {
                write(text, java.lang.reflect.Array.get(value, i));
                text.append(',');
            }
            text.append('}');
        } else if (value instanceof java.lang.Number) {
            text.append(value);
        } else {
            char mark = value instanceof String ? '"' : '\'';
            text.append(mark);
            for (char c : value.toString().toCharArray()) {
                if (c == mark || c == '\\') text.append('\\');
                text.append(c);
            }
            text.append(mark);
        }
    }
}
