// Library names are spelt out, since the solution may have classes of the same names.
final class TcrunCall {
    static java.util.List<String> call(java.util.Iterator<String> in) throws java.lang.Throwable {
        $READ_ARGUMENTS
        if (in.hasNext()) throw new java.lang.IllegalArgumentException("more input follows the last argument");
        $RETURNS answer = $OWNER.$METHOD($ARGUMENTS);
        java.util.List<String> out = new java.util.ArrayList<String>();
        write(out, answer);
        return out;
    }

    private static void write(java.util.List<String> out, java.lang.Object value) {
        if (value == null) throw new java.lang.NullPointerException("the answer is null, or holds a null");
        out.add(value.toString());
    }

    private static void write(java.util.List<String> out, $ITEM[] items) {
        write(out, items == null ? null : (java.lang.Object) items.length);
        for ($ITEM item : items) write(out, item);
    }
}
