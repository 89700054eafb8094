package io.github.avrojoin.key;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.Mergeable;
import io.github.avrojoin.value.BadValueException;
import io.github.avrojoin.value.Numbers;
import io.github.avrojoin.value.Times;
import io.github.avrojoin.value.ValueFormat;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Orders untyped text that may hold numbers or times, before anyone knows which. A time becomes the
 * number yyyyMMdd with its time of day as a fraction, so {@code 20240228} has its right place among
 * both. Any other number does not compare with a time, so this keeps an example of each.
 */
public final class UntypedOrder implements Mergeable<UntypedOrder> {
  private static final long serialVersionUID = 1L;
  private static final int DIGITS_OF_A_DAY = 14;
  private static final int COMPACT_DATE = 8;

  private @Nullable String number;
  private @Nullable String time;

  /** The encoder of a table's text. It throws {@link BadValueException} for what is neither. */
  PartEncoder encoder(ValueFormat valueFormat) {
    boolean datesOnly = valueFormat.dateFormat() != null && valueFormat.timestampFormat() == null;
    Times times = datesOnly ? Times.ofDates(valueFormat) : Times.ofTimestamps(valueFormat);
    boolean hasPattern = datesOnly || valueFormat.timestampFormat() != null;
    return (text, out) -> {
      if ((hasPattern || !Numbers.isPlain(text)) && addTime(text, times, out)) {
        return;
      }
      BigDecimal value = Numbers.exact(text, valueFormat);
      if (number == null && (text.length() != COMPACT_DATE || asTime(value).isEmpty())) {
        number = text.toString();
      }
      KeyBytes.addNumber(value, out);
    };
  }

  private boolean addTime(ByteSlice text, Times times, ByteBuilder out) {
    LocalDateTime utc;
    try {
      utc = LocalDateTime.ofInstant(times.instant(text), ZoneOffset.UTC);
    } catch (BadValueException e) {
      return false;
    }
    if (time == null) {
      time = text.toString();
    }
    long date = utc.getYear() * 10_000L + utc.getMonthValue() * 100L + utc.getDayOfMonth();
    KeyBytes.addNumber(
        BigDecimal.valueOf(date)
            .add(BigDecimal.valueOf(utc.toLocalTime().toNanoOfDay(), DIGITS_OF_A_DAY)),
        out);
    return true;
  }

  private static Optional<LocalDateTime> asTime(BigDecimal value) {
    try {
      int date = value.toBigInteger().intValueExact();
      long nanos = value.remainder(BigDecimal.ONE).movePointRight(DIGITS_OF_A_DAY).longValueExact();
      return Optional.of(
              LocalDate.of(date / 10_000, date / 100 % 100, date % 100)
                  .atTime(LocalTime.ofNanoOfDay(nanos)))
          .filter(found -> found.getYear() >= 1000 && found.getYear() <= 9999);
    } catch (DateTimeException | ArithmeticException none) {
      return Optional.empty();
    }
  }

  /** A finite part of a key, as users read it. The key does not say which of the two it is. */
  public static String describe(BigDecimal value) {
    return asTime(value)
        .map(
            time ->
                time.toInstant(ZoneOffset.UTC)
                    + (value.scale() > 0 ? "" : " (as a number, " + value + ")"))
        .orElse(value.toPlainString());
  }

  @Override
  public void merge(UntypedOrder other) {
    number = number == null ? other.number : number;
    time = time == null ? other.time : time;
  }

  /** Throws if both numbers and times were seen. */
  public void requireOneKind() {
    if (number != null && time != null) {
      throw Problem.badData(
          Message.of(
              "--as-of cannot compare the number {} with the time {}. The values of both tables"
                  + " must be all numbers or all times.\n"
                  + "Write both alike, or name the pattern of the digits with --timestamp-format.",
              Display.quote(number),
              Display.quote(time)));
    }
  }
}
