static class TcrunFormat {
    // Turns literals into scalars, with each array after its count.
    public static string[] Scalars(string text) {
        var scalars = new System.Collections.Generic.List<string>();
        int array = 0;
        for (int at = 0; at < text.Length;) {
            char first = text[at++];
            if (first == '{') {
                array = scalars.Count;
            } else if (first == '}') {
                scalars.Insert(array, (scalars.Count - array).ToString());
            } else if (first == '"' || first == '\'') {
                var inside = new System.Text.StringBuilder();
                for (char c; (c = text[at++]) != first;) inside.Append(c == '\\' ? text[at++] : c);
                scalars.Add(inside.ToString());
            } else if (" \t\r\n,".IndexOf(first) < 0) {
                int start = at - 1;
                while (at < text.Length && " \t\r\n,{}".IndexOf(text[at]) < 0) at++;
                string word = text.Substring(start, at - start);
                if (word != "$CLASS") scalars.Add(word);
            }
        }
        return scalars.ToArray();
    }

    public static string Line(string[] answer) {
        string quote = $ANSWER_QUOTE;
        var literals = new System.Collections.Generic.List<string>();
        for (int i = $ANSWER_IS_AN_ARRAY ? 1 : 0; i < answer.Length; i++) {
            literals.Add(quote == "" ? answer[i] : quote + answer[i].Replace("\\", "\\\\").Replace(quote, "\\" + quote) + quote);
        }
        return $ANSWER_IS_AN_ARRAY ? "{" + string.Join(", ", literals) + "}" : literals[0];
    }
}
