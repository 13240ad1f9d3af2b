// Right solutions to the statements in tests/layouts, and a method that echoes each type.
class Censor {
    String[] hide(String[] lines, char letter) {
        for (int i = 0; i < lines.length; i++) lines[i] = lines[i].replace(letter, '*');
        return lines;
    }
}

class MeanGap {
    static double mean(long[] marks) {
        return (double) (marks[marks.length - 1] - marks[0]) / (marks.length - 1);
    }
}

public class Scale {
    public double[] times(int[] numbers, double factor) {
        return java.util.Arrays.stream(numbers).mapToDouble(number -> number * factor).toArray();
    }
}

class Echo {
    <T> T echo(T value) {
        return value;
    }
}
