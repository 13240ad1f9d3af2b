static class TcrunCall {
    static readonly System.Globalization.CultureInfo Invariant = System.Globalization.CultureInfo.InvariantCulture;

    public static string[] Call(string[] scalars) {
        System.Threading.Thread.CurrentThread.CurrentCulture = Invariant;
        var input = new System.Collections.Generic.Queue<string>(scalars);
        $READ_ARGUMENTS
        if (input.Count > 0) throw new System.FormatException("more input follows the last argument");
        $RETURNS answer = $OWNER.@$METHOD($ARGUMENTS);
        var output = new System.Collections.Generic.List<string>();
        Write(output, answer);
        return output.ToArray();
    }

    static T Scalar<T>(System.Collections.Generic.Queue<string> input) {
        return (T) System.Convert.ChangeType(input.Dequeue(), typeof(T), Invariant);
    }

    static T[] Items<T>(System.Collections.Generic.Queue<string> input) {
        var items = new T[Scalar<int>(input)];
        for (int i = 0; i < items.Length; i++) items[i] = Scalar<T>(input);
        return items;
    }

    static void Write(System.Collections.Generic.List<string> output, object value) {
        if (value == null) throw new System.NullReferenceException("the answer is null, or holds a null");
        if (value is System.Array) {
            Write(output, ((System.Array) value).Length);
            foreach (object item in (System.Array) value) Write(output, item);
        } else {
            output.Add(value is double ? ((double) value).ToString("G17", Invariant) : System.Convert.ToString(value, Invariant));
        }
    }
}
