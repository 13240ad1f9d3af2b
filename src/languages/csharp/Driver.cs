
static class TcrunDriver {
    static void Main(string[] files) {
        new System.Threading.Thread(() => System.Environment.Exit(Run(files)), $STACK_BYTES).Start();
    }

    static int Run(string[] files) {
        try {
            string[] answer = TcrunCall.Call(System.IO.File.ReadAllLines(files[0]));
            System.IO.File.AppendAllText(files[1], string.Join("\n", answer) + "\n");
            return 0;
        } catch (System.OutOfMemoryException) {
            return $OUT_OF_MEMORY;
        } catch (System.Exception error) {
            // The judge shows the end of stderr, and the top of a trace is what tells.
            string[] lines = error.ToString().Split('\n');
            for (int i = 0; i < lines.Length && i < 7 && !lines[i].Contains("at TcrunCall"); i++) {
                System.Console.Error.WriteLine(lines[i]);
            }
            return 1;
        }
    }
}
