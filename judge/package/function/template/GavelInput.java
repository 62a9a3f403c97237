// Made by Gavel. Reads the input into columns, one for each field of input.yaml.

// Classes are imported by name, so that a solution's class of that name cannot take its place.
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.Double;
import java.lang.Integer;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;

final class GavelInput {
  private static final String KINDS = "@KINDS@";

  private static final class Column {
    final ArrayList<String> texts = new ArrayList<>();
    final ArrayList<Integer> rowEnds = new ArrayList<>();
    /** Integers, or the bits of reals. */
    long[] numbers = new long[4];
    int size;
    /** The latest integer, or the length of the latest text. */
    long last;

    void add(long number) {
      if (size == numbers.length) numbers = Arrays.copyOf(numbers, 2 * size);
      numbers[size++] = number;
    }

    void add(String text) {
      texts.add(text);
      ++size;
      last = text.length();
    }
  }

  private final Column[] columns = new Column[KINDS.length()];
  private final ArrayList<Object> arguments = new ArrayList<>();
  private final byte[] input;
  private int line, lineEnd, at, next;

  GavelInput() throws IOException {
    for (int column = 0; column < columns.length; ++column) columns[column] = new Column();
    ByteArrayOutputStream all = new ByteArrayOutputStream(System.in.available());
    byte[] piece = new byte[1 << 16];
    for (int size; (size = System.in.read(piece)) > 0; ) all.write(piece, 0, size);
    input = all.toByteArray();
  }

  void runCases() throws Throwable {
    @READ@
  }

  private void gavel_run_case() throws Throwable {
    @PASS@
    GavelDriver.call(arguments.toArray());
    arguments.clear();
    for (Column column : columns) {
      column.size = 0;
      column.texts.clear();
      column.rowEnds.clear();
    }
  }

  private static RuntimeException unfitInput() {
    return new IllegalArgumentException("The input does not have the form that the task describes.");
  }

  private String text(int begin, int end) {
    return new String(input, begin, end - begin, StandardCharsets.ISO_8859_1);
  }

  private void gavel_next_line() {
    line = lineEnd = at = next;
    while (lineEnd < input.length && input[lineEnd] != '\n') ++lineEnd;
    next = lineEnd < input.length ? lineEnd + 1 : lineEnd;
    if (lineEnd > line && input[lineEnd - 1] == '\r') --lineEnd;
  }

  /** Moves past the line's next word, and returns its start; -1 if there is none. */
  private int word() {
    while (at < lineEnd && input[at] <= ' ') ++at;
    int start = at;
    while (at < lineEnd && input[at] > ' ') ++at;
    return start == at ? -1 : start;
  }

  private long gavel_words_left() {
    int start = at;
    long count = 0;
    while (word() >= 0) ++count;
    at = start;
    return count;
  }

  private void gavel_store(int column, long number) {
    columns[column].add(KINDS.charAt(column) == 'r' ? Double.doubleToRawLongBits(number) : number);
    columns[column].last = number;
  }

  private long integerFrom(int start) {
    long number = 0;
    for (int digit = input[start] == '-' ? start + 1 : start; digit < at; ++digit) {
      if (input[digit] < '0' || input[digit] > '9') throw unfitInput();
      number = 10 * number + (input[digit] - '0');
    }
    return input[start] == '-' ? -number : number;
  }

  private void gavel_read(int column, long count) {
    char kind = KINDS.charAt(column);
    for (; count > 0; --count) {
      int start = word();
      if (start < 0) throw unfitInput();
      if (kind == 't') {
        columns[column].add(text(start, at));
      } else if (kind == 'r') {
        double real = Double.parseDouble(text(start, at));
        columns[column].add(Double.doubleToRawLongBits(real));
        columns[column].last = (long) real;
      } else {
        gavel_store(column, integerFrom(start));
      }
    }
  }

  private void gavel_read_rest(int column) {
    columns[column].add(text(at > line && at < lineEnd ? at + 1 : at, lineEnd));
  }

  private void gavel_read_lines(int first, int width, long count) {
    for (; count > 0; --count) {
      gavel_next_line();
      for (int column = first; column < first + width; ++column) gavel_read(column, 1);
    }
  }

  private void gavel_end_row(int column) {
    columns[column].rowEnds.add(columns[column].size);
  }

  /** Whether another round follows. If the next line is {@code end}, this moves past it. */
  private boolean gavel_goes_on(String end) {
    if (next == input.length) return false;
    gavel_next_line();
    if (lineEnd - line == end.length() && text(line, lineEnd).equals(end)) return false;
    next = line;
    return true;
  }

  private long gavel_lines_before(String end) {
    int start = next;
    long count = 0;
    for (; gavel_goes_on(end); ++count) gavel_next_line();
    next = start;
    return count;
  }

  // The arithmetic of sizes. Division rounds down, as in input.yaml.
  private long gavel_last(int column) { return columns[column].last; }
  private long gavel_max(long a, long b) { return a < b ? b : a; }
  private long gavel_abs(long a) { return a < 0 ? -a : a; }
  private long gavel_remainder(long a, long b) { return (a % b + b) % b; }
  private long gavel_divide(long a, long b) { return (a - gavel_remainder(a, b)) / b; }
  private long gavel_power(long a, long b) { return b <= 0 ? 1 : a * gavel_power(a, b - 1); }

  private static Object newArray(int column, int length) {
    switch (KINDS.charAt(column)) {
      case 'i': return new int[length];
      case 'l': return new long[length];
      case 'r': return new double[length];
      default: return new String[length];
    }
  }

  private void set(Object array, int place, int column, int index) {
    Column from = columns[column];
    if (array instanceof int[]) {
      ((int[]) array)[place] = (int) from.numbers[index];
    } else if (array instanceof long[]) {
      ((long[]) array)[place] = from.numbers[index];
    } else if (array instanceof double[]) {
      ((double[]) array)[place] = Double.longBitsToDouble(from.numbers[index]);
    } else {
      ((String[]) array)[place] = from.texts.get(index);
    }
  }

  private Object slice(int column, int begin, int end) {
    Object array = newArray(column, end - begin);
    for (int index = begin; index < end; ++index) set(array, index - begin, column, index);
    return array;
  }

  /** Makes the next argument a list of this many rows, which the caller fills in. */
  private Object[] newRows(int column, int count) {
    Object[] rows = (Object[]) Array.newInstance(newArray(column, 0).getClass(), count);
    arguments.add(rows);
    return rows;
  }

  private void gavel_pass(int column, int depth) {
    if (depth < 2) {
      Object values = slice(column, 0, columns[column].size);
      arguments.add(depth == 0 ? Array.get(values, 0) : values);
      return;
    }
    ArrayList<Integer> ends = columns[column].rowEnds;
    Object[] rows = newRows(column, ends.size());
    for (int row = 0; row < rows.length; ++row) {
      rows[row] = slice(column, row == 0 ? 0 : ends.get(row - 1), ends.get(row));
    }
  }

  private void gavel_pass_rows(int first, int width) {
    Object[] rows = newRows(first, columns[first].size);
    for (int row = 0; row < rows.length; ++row) {
      rows[row] = newArray(first, width);
      for (int place = 0; place < width; ++place) set(rows[row], place, first + place, row);
    }
  }
}
