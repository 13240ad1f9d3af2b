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
        string line = TcrunFormat.Line(TcrunCall.Call(TcrunFormat.Scalars(input)));
        using (var output = new System.IO.StreamWriter(System.Console.OpenStandardOutput())) {
            output.Write(line + "\n");
        }
        return 0;
    }
}
