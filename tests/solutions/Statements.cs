// Right solutions to the statements in tests/layouts, and a method that echoes each type.
using System.Linq;

public class Censor {
    public string[] hide(string[] lines, char letter) {
        return lines.Select(line => line.Replace(letter, '*')).ToArray();
    }
}

public class MeanGap {
    public static double mean(long[] marks) {
        return (double) (marks.Last() - marks[0]) / (marks.Length - 1);
    }
}

public class Scale {
    public double[] times(int[] numbers, double factor) {
        return numbers.Select(number => number * factor).ToArray();
    }
}

public class Echo {
    public T echo<T>(T value) {
        return value;
    }
}
