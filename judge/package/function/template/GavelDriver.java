// Made by Gavel. Calls @NAME@ for each test case, and prints what it returns.

// Classes are imported by name, so that a solution's class of that name cannot take its place.
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.Boolean;
import java.lang.Character;
import java.lang.Double;
import java.lang.Iterable;
import java.lang.Number;
import java.lang.StringBuilder;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;

public final class GavelDriver {
  private static final char RESULT = '@RESULT@';
  private static final int RESULT_DEPTH = @RESULT_DEPTH@;
  private static final StringBuilder results = new StringBuilder();
  private static GavelMethod method;
  private static int valuesPut;

  /** Shows the start of what the solution prints. More could pass the limit on output. */
  private static final class Prints extends OutputStream {
    private int room = 2000;
    boolean isInLine;

    @Override
    public void write(int oneByte) {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
      if (room <= 0 || length == 0) return;
      System.err.write(bytes, start, length < room ? length : room);
      room -= length;
      isInLine = room > 0 && bytes[start + length - 1] != '\n';
      if (room <= 0) System.err.println("\n[further prints are left out]");
    }
  }

  private GavelDriver() {}

  public static void main(String[] args) throws Throwable {
    Prints prints = new Prints();
    System.setOut(new PrintStream(prints, false, "UTF-8"));
    try {
      new GavelInput().runCases();
    } finally {
      if (prints.isInLine) System.err.println();
    }
    OutputStream output = new FileOutputStream(FileDescriptor.out);
    output.write(results.toString().getBytes(StandardCharsets.UTF_8));
    output.close();
  }

  static void call(Object[] arguments) throws Throwable {
    if (method == null) method = new GavelMethod(arguments);
    Object result = method.call(arguments);
    valuesPut = 0;
    if (RESULT_DEPTH == 0) {
      put(result);
    } else if (result instanceof Iterable) {
      for (Object value : (Iterable<?>) result) put(value);
    } else if (result != null && result.getClass().isArray()) {
      int length = Array.getLength(result);
      for (int at = 0; at < length; ++at) put(GavelMethod.item(result, at));
    } else {
      throw unfitResult(result);
    }
    results.append("@AFTER_RESULT@");
  }

  private static RuntimeException unfitResult(Object value) {
    String text = value == null ? "nothing, or null" : value.toString();
    return new IllegalStateException(
        "@NAME@ returned " + (text.length() > 60 ? text.substring(0, 60) : text)
            + ", which does not fit the result of: @DECLARATION@");
  }

  private static void put(Object value) {
    if (valuesPut++ > 0) results.append("@BETWEEN_VALUES@");
    if (RESULT == 't' && value instanceof char[]) {
      results.append((char[]) value);
    } else if (RESULT == 't' && (value instanceof CharSequence || value instanceof Character)
        || RESULT == 'b' && value instanceof Boolean) {
      results.append(value);
    } else if (RESULT == 'r' && value instanceof Number) {
      results.append(realText(((Number) value).doubleValue()));
    } else if ((RESULT == 'i' || RESULT == 'l') && value instanceof Number && fits((Number) value)) {
      results.append(((Number) value).longValue());
    } else {
      throw unfitResult(value);
    }
    results.append("@AFTER_VALUE@");
  }

  private static boolean fits(Number number) {
    if (number instanceof BigInteger && ((BigInteger) number).bitLength() > 63) return false;
    long whole = number.longValue();
    return whole == number.doubleValue() && (RESULT == 'l' || whole == (int) whole);
  }

  /** Rounds as C's printf does, which String.format does not. */
  private static String realText(double number) {
    if (Double.isNaN(number)) return "nan";
    if (Double.isInfinite(number)) return number < 0 ? "-inf" : "inf";
    String text = new BigDecimal(number).setScale(10, RoundingMode.HALF_EVEN).toPlainString();
    int length = text.length();
    while (text.charAt(length - 1) == '0' && text.charAt(length - 2) != '.') --length;
    return text.substring(0, length);
  }
}
