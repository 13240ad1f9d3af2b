using System;
using System.Linq;

public class Made {
    static int Twice(int f) { return 2 * f; }
    static string f(string word, char mark) { return word + mark; }

    public string[] f(string[] words, char mark) {
        Console.WriteLine("MARK");
        return words.Select(word => f(word, mark)).Reverse().ToArray();
    }

    static void Main() { Console.ReadLine(); }
}
