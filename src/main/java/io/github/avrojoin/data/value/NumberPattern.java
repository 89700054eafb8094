package io.github.avrojoin.data.value;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Limits;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.text.ParsePosition;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads numbers by a {@link DecimalFormat} pattern, such as that of an amount of money. */
public final class NumberPattern {
  /** A format is slow to make, and is for one thread. */
  private static final ThreadLocal<Map<ValueFormat, NumberPattern>> MADE =
      ThreadLocal.withInitial(HashMap::new);

  private final DecimalFormat format;
  private final Pattern misgrouped;

  private NumberPattern(String pattern, ValueFormat valueFormat) {
    DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(Locale.ROOT);
    if (valueFormat.decimalComma()) {
      symbols.setDecimalSeparator(',');
      symbols.setGroupingSeparator('.');
    }
    Message refusal =
        Message.of("{} {}", valueFormat.option("number-format"), Display.quote(pattern));
    try {
      format = new DecimalFormat(pattern, symbols);
    } catch (IllegalArgumentException e) {
      throw Problem.invalid(
              Message.of("{} is no DecimalFormat pattern: {}.", refusal, e.getMessage()))
          .because(e);
    }
    if (!pattern.matches("(?s).*[#0].*")) {
      throw Problem.invalid(
          Message.of("{} has no place for digits. Write it like $#,##0.00.", refusal));
    }
    format.setParseBigDecimal(true);
    // DecimalFormat drops a separator wherever it stands, and so would read 1,5 as 15.
    String separator = "\\" + symbols.getGroupingSeparator();
    misgrouped =
        Pattern.compile(
            "\\d"
                + separator
                + "(?=\\d)(?!\\d{"
                + format.getGroupingSize()
                + "}(?!\\d)|\\d\\d"
                + separator
                + "\\d\\d)");
  }

  /** Refuses a pattern that is none. */
  public static void check(ValueFormat valueFormat) {
    read("", valueFormat);
  }

  /** The number, if the table has a pattern and all of the text fits it. */
  static Optional<BigDecimal> read(String text, ValueFormat valueFormat) {
    String pattern = valueFormat.numberFormat();
    return pattern == null
        ? Optional.empty()
        : MADE.get()
            .computeIfAbsent(valueFormat, key -> new NumberPattern(pattern, key))
            .parse(text);
  }

  private Optional<BigDecimal> parse(String text) {
    ParsePosition position = new ParsePosition(0);
    return format.parse(text, position) instanceof BigDecimal number
            && position.getIndex() == text.length()
            && Math.abs((long) number.scale()) <= Limits.NUMBER_DIGITS
            && !misgrouped.matcher(text).find()
        ? Optional.of(number)
        : Optional.empty();
  }
}
