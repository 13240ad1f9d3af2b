static class TcrunBundle {
    static void Main() {
        try {
            new System.Threading.Thread(() => System.Environment.Exit(Run()), $STACK_BYTES).Start();
        } catch (System.SystemException) {
            // A judge that limits address space refuses this stack, and lets the first thread's grow.
            System.Environment.Exit(Run());
        }
    }

    static int Run() {
        System.Console.SetOut(System.Console.Error);
        string input = new System.IO.StreamReader(System.Console.OpenStandardInput()).ReadToEnd();
        string[] answer = TcrunCall.Call(input.Split((char[]) null, System.StringSplitOptions.RemoveEmptyEntries));
        foreach (string text in answer) {
            if (!System.Text.RegularExpressions.Regex.IsMatch(text, $ANSWER_IS_A_LINE ? @"\A(.*\S)?\z" : @"\A\S+\z")) {
                System.Console.Error.WriteLine("error: the plain format cannot carry the answer");
                return 2;
            }
        }
        using (var output = new System.IO.StreamWriter(System.Console.OpenStandardOutput())) {
            output.Write(string.Join(" ", answer) + "\n");
        }
        return 0;
    }
}
