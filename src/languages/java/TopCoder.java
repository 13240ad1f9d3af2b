final class TcrunFormat {
    // Turns literals into scalars, with each array after its count.
    static java.util.List<String> scalars(String text) {
        java.util.List<String> scalars = new java.util.ArrayList<String>();
        int array = 0;
        for (int at = 0; at < text.length();) {
            char first = text.charAt(at++);
            if (first == '{') {
                array = scalars.size();
            } else if (first == '}') {
                scalars.add(array, "" + (scalars.size() - array));
            } else if (first == '"' || first == '\'') {
                java.lang.StringBuilder inside = new java.lang.StringBuilder();
                for (char c; (c = text.charAt(at++)) != first;) inside.append(c == '\\' ? text.charAt(at++) : c);
                scalars.add(inside.toString());
            } else if (" \t\r\n,".indexOf(first) < 0) {
                int start = at - 1;
                while (at < text.length() && " \t\r\n,{}".indexOf(text.charAt(at)) < 0) at++;
                if (!text.substring(start, at).equals("$CLASS")) scalars.add(text.substring(start, at));
            }
        }
        return scalars;
    }

    static String line(java.util.List<String> answer) {
        String quote = $ANSWER_QUOTE;
        java.util.List<String> literals = new java.util.ArrayList<String>();
        for (String text : answer.subList($ANSWER_IS_AN_ARRAY ? 1 : 0, answer.size())) {
            literals.add(quote.isEmpty() ? text : quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote);
        }
        return $ANSWER_IS_AN_ARRAY ? "{" + String.join(", ", literals) + "}" : literals.get(0);
    }
}
