package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.value.AnyTime;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.Times;
import io.github.avrojoin.data.value.ValueFormat;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Compares untyped text with a constant that is a number or a time. A cell that is none differs
 * from it, but is neither above nor below.
 */
final class CellComparisons {
  private static final Pattern ISO_START = Pattern.compile("\\d{4}-\\d\\d(-.*)?");
  private static final Pattern ISO_DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d.*");
  private static final Pattern DIGIT_FIRST = Pattern.compile("(?s)[-+<>~.\\h\\p{Sc}]*+\\d.*");
  private static final Pattern HAS_YEAR = Pattern.compile("(?s).*\\d{4}.*");
  private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(inity)?");

  private CellComparisons() {}

  static boolean orders(String operator) {
    return operator.startsWith("<") || operator.startsWith(">");
  }

  static Term withNumber(String operator, Term cell, Term number) {
    BigDecimal constant = (BigDecimal) number.requireConstant("The number");
    ValueFormat valueFormat = cell.type().valueFormat();
    boolean orders = orders(operator);
    return test(operator, cell, text -> againstNumber(text, constant, valueFormat, orders));
  }

  /** Empty unless {@code cell} is untyped text, and {@code literal} the text of a time. */
  static Optional<Term> withTime(String operator, Term cell, Term literal) {
    if (!cell.type().isUntyped()
        || literal.type().typing() != ValueType.Typing.LITERAL
        || literal.constantValue().isEmpty()) {
      return Optional.empty();
    }
    String written = (String) literal.constantValue().get();
    AnyTime times = new AnyTime(cell.type().valueFormat());
    boolean orders = orders(operator);
    return timeOf(written, cell.type().valueFormat(), orders)
        .map(time -> test(operator, cell, text -> againstTime(text, time, written, times, orders)));
  }

  /**
   * The time that a constant means. Text such as 2024.1.2 may be a code where only equality is
   * asked for.
   */
  static Optional<LocalDateTime> timeOf(String constant, ValueFormat valueFormat, boolean orders) {
    ByteSlice text = ByteSlice.of(constant);
    boolean mayBeTime =
        fits(valueFormat.dateFormat(), Times.ofDates(valueFormat), text)
            || fits(valueFormat.timestampFormat(), Times.ofTimestamps(valueFormat), text)
            || ISO_DAY.matcher(constant).matches()
            || (orders && !Numbers.isPlain(text));
    try {
      return mayBeTime ? Optional.of(new AnyTime(valueFormat).read(text)) : Optional.empty();
    } catch (BadValueException e) {
      if (e.isAmbiguous() && HAS_YEAR.matcher(constant).matches()) {
        throw new Mistake(
            Display.quote(constant) + " has two readings as a date. Write it like 2024-03-31.");
      }
      return Optional.empty();
    }
  }

  private static boolean fits(@Nullable String pattern, Times times, ByteSlice text) {
    try {
      times.instant(text);
      return pattern != null;
    } catch (BadValueException e) {
      return false;
    }
  }

  private static Term test(String operator, Term cell, Function<String, @Nullable Integer> order) {
    IntPredicate holds = Comparisons.holds(operator);
    Boolean ofOthers = orders(operator) ? null : operator.equals("!=");
    return cell.map(
        ValueType.BOOLEAN,
        text -> {
          Integer sign = order.apply((String) text);
          if (sign == null) {
            return ofOthers;
          }
          return holds.test(sign);
        });
  }

  /** The sign of the cell less the number; null if it is none, and cannot be meant as one. */
  static @Nullable Integer againstNumber(
      String cell, BigDecimal number, ValueFormat valueFormat, boolean orders) {
    try {
      ByteSlice text = ByteSlice.of(cell);
      long simple = Numbers.unscaled(text, 0, valueFormat.decimalComma());
      return (simple == Numbers.NOT_SIMPLE
              ? Numbers.exact(text, valueFormat)
              : BigDecimal.valueOf(simple))
          .compareTo(number);
    } catch (BadValueException e) {
      // Among codes such as 5 and 5A, a test for equality has only one reading.
      if (Numbers.isDecorated(cell)
          || Numbers.isPlain(ByteSlice.of(cell))
          || (orders && DIGIT_FIRST.matcher(cell).matches())) {
        throw new ValueFault(
            Message.of(
                "{} may be meant as a number, but {}. To compare as text, put the value in quotes",
                Display.quote(cell),
                e.predicate()));
      }
      return infinite(cell);
    }
  }

  /**
   * The same for a time. What only starts as ISO 8601 does, such as a month, has the order of its
   * text.
   */
  static @Nullable Integer againstTime(
      String cell, LocalDateTime time, String written, AnyTime times, boolean orders) {
    try {
      return times.read(ByteSlice.of(cell)).compareTo(time);
    } catch (BadValueException e) {
      if (ISO_START.matcher(cell).matches() && ISO_DAY.matcher(written).matches()) {
        return cell.compareTo(written);
      }
      if (e.isAmbiguous()
          || (orders
              && (DIGIT_FIRST.matcher(cell).matches() || HAS_YEAR.matcher(cell).matches()))) {
        throw ValueFault.unreadable(cell, e);
      }
      return infinite(cell);
    }
  }

  private static @Nullable Integer infinite(String cell) {
    if (!INFINITY.matcher(cell).matches()) {
      return null;
    }
    return cell.startsWith("-") ? -1 : 1;
  }
}
