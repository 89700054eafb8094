package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.value.AnyTime;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.Times;
import io.github.avrojoin.data.value.ValueFormat;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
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

  /** In place of a sign, for a cell that is neither a number nor a time. */
  private static final int UNRELATED = Integer.MIN_VALUE;

  private CellComparisons() {}

  static Term withNumber(Comparison comparison, Term cell, Term number) {
    Exacts numbers = new Exacts(number.type());
    Flat given = number.requireConstant("The number");
    BigDecimal constant = numbers.get(given, 0);
    long unscaled = numbers.unscaled(given, 0);
    int scale = numbers.scale;
    ValueFormat valueFormat = cell.type().valueFormat();
    QuickNumber quick = new QuickNumber(valueFormat);
    return test(
        comparison,
        cell,
        text -> {
          long own = quick.unscaled(text);
          int common = Math.max(scale, quick.scale);
          long x = Exacts.raised(own, common - quick.scale);
          long y = Exacts.raised(unscaled, common - scale);
          return x == Exacts.TOO_LARGE || y == Exacts.TOO_LARGE
              ? againstNumber(text.toString(), constant, valueFormat, comparison.orders())
              : Long.compare(x, y);
        });
  }

  /** Empty unless {@code cell} is untyped text, and {@code literal} the text of a time. */
  static Optional<Term> withTime(Comparison comparison, Term cell, Term literal) {
    if (!cell.type().isUntyped()
        || literal.type().typing() != ValueType.Typing.LITERAL
        || literal.constantValue().isEmpty()) {
      return Optional.empty();
    }
    String written = literal.requireText("The time");
    AnyTime times = new AnyTime(cell.type().valueFormat());
    boolean orders = comparison.orders();
    return timeOf(written, cell.type().valueFormat(), orders)
        .map(
            time ->
                test(comparison, cell, text -> againstTime(text, time, written, times, orders)));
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

  private static Term test(Comparison comparison, Term cell, ToIntFunction<ByteSlice> order) {
    ByteSlice text = new ByteSlice();
    return Term.strict(
        List.of(cell),
        ValueType.BOOLEAN,
        (in, out) -> {
          for (int row = 0, count = out.size(); row < count; row++) {
            if (!out.nulls[row]) {
              int sign = order.applyAsInt(in[0].get(row, text));
              if (sign == UNRELATED && comparison.orders()) {
                out.setNull(row);
              } else {
                out.longs[row] = comparison.truth(sign);
              }
            }
          }
        });
  }

  /** The sign of the cell less the number; null if it is none, and cannot be meant as one. */
  private static int againstNumber(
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
  private static int againstTime(
      ByteSlice text, LocalDateTime time, String written, AnyTime times, boolean orders) {
    try {
      return times.read(text).compareTo(time);
    } catch (BadValueException e) {
      String cell = text.toString();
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

  private static int infinite(String cell) {
    return !INFINITY.matcher(cell).matches() ? UNRELATED : cell.startsWith("-") ? -1 : 1;
  }
}
