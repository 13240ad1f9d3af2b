package tc;
import java.io.*;
import java.util.*;

public class Made {
    static PrintWriter out = new PrintWriter(System.out);
    private Made() {}

    public static String[] f(String[] words, char mark) {
        List<String> list = new ArrayList<>();
        for (String word : words) list.add(0, word + mark);
        out.println("MARK");
        out.flush();
        return list.toArray(new String[0]);
    }

    public static void main(String[] args) { new Scanner(System.in).nextInt(); }
}
