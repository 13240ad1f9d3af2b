static class TcrunFormat {
    public static string[] Scalars(string text) {
        return text.Split((char[]) null, System.StringSplitOptions.RemoveEmptyEntries);
    }

    public static string Line(string[] answer) {
        foreach (string text in answer) {
            if (!System.Text.RegularExpressions.Regex.IsMatch(text, $ANSWER_IS_A_LINE ? @"\A(.*\S)?\z" : @"\A\S+\z")) {
                System.Console.Error.WriteLine("error: the plain format cannot carry the answer");
                System.Environment.Exit(2);
            }
        }
        return string.Join(" ", answer);
    }
}
