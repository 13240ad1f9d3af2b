final class TcrunFormat {
    static java.util.List<String> scalars(String text) {
        java.util.List<String> tokens = new java.util.ArrayList<String>();
        java.util.StringTokenizer split = new java.util.StringTokenizer(text);
        while (split.hasMoreTokens()) tokens.add(split.nextToken());
        return tokens;
    }

    static String line(java.util.List<String> answer) {
        for (String text : answer) {
            if (!text.matches($ANSWER_IS_A_LINE ? "(.*\\S)?" : "\\S+")) {
                java.lang.System.err.println("error: the plain format cannot carry the answer");
                java.lang.System.exit(2);
            }
        }
        return String.join(" ", answer);
    }
}
