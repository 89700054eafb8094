package io.github.avrojoin.data.value;

import com.fasterxml.jackson.core.io.NumberInput;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Limits;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads numbers from text, exactly. */
public final class Numbers {
  /** What {@link #unscaled} gives for text that needs {@link #exact}. */
  public static final long NOT_SIMPLE = Long.MIN_VALUE;

  private static final int LONG_DIGITS = 18;
  private static final String EXPONENT = "(?:[eE][+-]?\\d{1,4})?";
  private static final Pattern POINT =
      Pattern.compile("[+-]?(?:\\d++\\.?\\d*+|\\.\\d++)" + EXPONENT);
  private static final Pattern COMMA =
      Pattern.compile(
          "[+-]?(?:\\d++|[1-9]\\d{0,2}(?:[. \\u00a0\\u202f]\\d{3})++)(?:,\\d++)?" + EXPONENT);
  // A lone comma is left out: 1,234 has two readings.
  private static final Pattern GROUPED =
      Pattern.compile("[+-]?[1-9]\\d{0,2}(?:(?:,\\d{3})++\\.\\d++|(?:,\\d{3}){2,}+)");

  private static final Pattern DECORATED =
      Pattern.compile(
          "(?=.*[\\p{Sc}%(,'\\h]|.*-$)[-+(\\h\\p{Sc}]*+([A-Z]{3}\\h[-+]?)?\\d[\\d.,'\\h]*+[-)%\\h\\p{Sc}]*+((?<=\\h)[A-Z]{3})?");

  private Numbers() {}

  /** Whether the text looks like a number in some format: with a currency, groups or brackets. */
  public static boolean isDecorated(String text) {
    return text.length() < 100 && DECORATED.matcher(text).matches();
  }

  /**
   * The value times ten to the {@code scale}, if the text is a minus sign, a few digits and a point
   * at most.
   */
  public static long unscaled(ByteSlice text, int scale, boolean decimalComma) {
    return unscaled(text.array, text.from, text.to, scale, decimalComma);
  }

  static long unscaled(byte[] bytes, int at, int to, int scale, boolean decimalComma) {
    boolean negative = at < to && bytes[at] == '-';
    if (negative) {
      at++;
    }
    int first = at;
    int point = -1;
    long value = 0;
    for (; at < to; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        value = value * 10 + digit;
      } else if (point < 0 && bytes[at] == (decimalComma ? ',' : '.')) {
        point = at;
      } else {
        return NOT_SIMPLE;
      }
    }
    int whole = (point < 0 ? at : point) - first;
    int fraction = point < 0 ? 0 : at - point - 1;
    if (whole == 0 || fraction > scale || whole + scale > LONG_DIGITS) {
      return NOT_SIMPLE;
    }
    for (; fraction < scale; fraction++) {
      value *= 10;
    }
    return negative ? -value : value;
  }

  /** Whether the text is digits with at most a sign and a point. Codes such as 12E5 are not. */
  public static boolean isPlain(ByteSlice text) {
    int digits = 0;
    int points = 0;
    for (int at = text.from; at < text.to; at++) {
      byte c = text.array[at];
      if (c >= '0' && c <= '9') {
        digits++;
      } else if (c == '.' ? ++points > 1 : at > text.from || (c != '-' && c != '+')) {
        return false;
      }
    }
    return digits > 0 && digits <= Limits.NUMBER_DIGITS;
  }

  public static BigDecimal exact(ByteSlice text, ValueFormat valueFormat) {
    return new BigDecimal(normalize(text, valueFormat));
  }

  /** The nearest float or double. */
  static double floating(ByteSlice text, boolean single, ValueFormat valueFormat) {
    if (text.length() <= "  -Infinity  ".length() && !isPlain(text)) {
      switch (Spaces.trim(text.toString()).toLowerCase(Locale.ROOT)) {
        case "nan" -> {
          return Double.NaN;
        }
        case "inf", "+inf", "infinity", "+infinity" -> {
          return Double.POSITIVE_INFINITY;
        }
        case "-inf", "-infinity" -> {
          return Double.NEGATIVE_INFINITY;
        }
        default -> {}
      }
    }
    String number = normalize(text, valueFormat);
    double value =
        single ? NumberInput.parseFloat(number, true) : NumberInput.parseDouble(number, true);
    if (Double.isInfinite(value)) {
      throw new BadValueException("is too large for a " + (single ? "float" : "double"));
    }
    return value;
  }

  /** The number as Java reads it. */
  private static String normalize(ByteSlice text, ValueFormat valueFormat) {
    if (!valueFormat.decimalComma() && isPlain(text)) {
      return text.toString();
    }
    if (text.length() > Limits.NUMBER_DIGITS) {
      throw new BadValueException(
          "is longer than the limit of " + Display.count(Limits.NUMBER_DIGITS, "digit"));
    }
    String number = Spaces.trim(text.toString()).replace('\u2212', '-');
    Optional<BigDecimal> formatted = NumberPattern.read(number, valueFormat);
    if (formatted.isPresent()) {
      return formatted.get().toPlainString();
    }
    Supplier<Object> formatAdvice =
        () ->
            valueFormat.numberFormat() != null
                ? "; nor does it fit the pattern " + valueFormat.numberFormat()
                : isDecorated(number)
                    ? Message.of(
                        "; name its pattern, such as '$#,##0.00', with {}",
                        valueFormat.option("number-format"))
                    : "";
    boolean comma = COMMA.matcher(number).matches();
    if (valueFormat.decimalComma()) {
      if (!comma) {
        throw new BadValueException(
            Message.of(
                "is not a number like 1.234,5, as {} asks{}",
                valueFormat.option("decimal-comma"),
                formatAdvice.get()));
      }
      return number.replaceAll("[. \\u00a0\\u202f]", "").replace(',', '.');
    }
    if (POINT.matcher(number).matches() || GROUPED.matcher(number).matches()) {
      return number.replace(",", "");
    }
    if (comma && number.matches("[+-]?[1-9]\\d{0,2},\\d{3}")) {
      throw BadValueException.ambiguous(
          Message.of(
              "has two readings; if the comma is a decimal one use {}, else {} with '#,##0'",
              valueFormat.option("decimal-comma"),
              valueFormat.option("number-format")));
    }
    Message refusal =
        Message.of(
            "is not a number{}",
            comma
                ? Message.of(
                    "; for numbers like 1.234,5 use {}", valueFormat.option("decimal-comma"))
                : formatAdvice.get());
    // 1,5 is a number in half of the world, and a list in the other half.
    throw comma && number.contains(",")
        ? BadValueException.ambiguous(refusal)
        : new BadValueException(refusal);
  }

  /** Whether text starts as a code such as 007 does, after any spaces and sign. */
  public static boolean hasLeadingZero(ByteSlice text) {
    int at = text.from;
    while (at < text.to
        && (text.array[at] == ' ' || text.array[at] == '+' || text.array[at] == '-')) {
      at++;
    }
    return at + 1 < text.to
        && text.array[at] == '0'
        && text.array[at + 1] >= '0'
        && text.array[at + 1] <= '9';
  }
}
