package io.github.avrojoin.data.key;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Mergeable;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.Times;
import io.github.avrojoin.data.value.ValueFormat;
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
  private @Nullable String dateLike;

  /** The encoder of a table's text. It throws {@link BadValueException} for what is neither. */
  PartEncoder encoder(ValueFormat valueFormat) {
    boolean datesOnly = valueFormat.dateFormat() != null && valueFormat.timestampFormat() == null;
    Times times = datesOnly ? Times.ofDates(valueFormat) : Times.ofTimestamps(valueFormat);
    boolean hasPattern = datesOnly || valueFormat.timestampFormat() != null;
    return (text, out) -> {
      if ((hasPattern || !Numbers.isPlain(text)) && addTime(text, times, out)) {
        return;
      }
      long whole = Numbers.unscaled(text, 0, valueFormat.decimalComma());
      if (whole != Numbers.NOT_SIMPLE
          && number != null
          && (dateLike != null || !mayBeDate(whole))) {
        KeyBytes.addNumber(whole, out);
        return;
      }
      BigDecimal value = Numbers.exact(text, valueFormat);
      boolean isDateLike = asTime(value).isPresent();
      if (number == null && !(isDateLike && text.length() == COMPACT_DATE)) {
        number = text.toString();
      }
      if (dateLike == null && isDateLike) {
        dateLike = text.toString();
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

  private static boolean mayBeDate(long whole) {
    return whole >= 1000_01_01
        && whole <= 9999_12_31
        && whole / 100 % 100 <= 12
        && whole % 100 <= 31;
  }

  /** The seconds since 1970 of a finite part of a key, if it can be a time. */
  public static Optional<BigDecimal> seconds(BigDecimal value) {
    return asTime(value).map(time -> Times.seconds(time.toInstant(ZoneOffset.UTC)));
  }

  private static Optional<LocalDateTime> asTime(BigDecimal value) {
    if (!mayBeDate(value.longValue())) {
      return Optional.empty();
    }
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
    dateLike = dateLike == null ? other.dateLike : dateLike;
  }

  /** Throws if a number was seen that may be a date, and no time says that it is one. */
  public void requireClearDistances() {
    if (dateLike != null && time == null) {
      throw Problem.badData(
          Message.of(
              "--direction nearest cannot tell whether {} is a date or a number, and their"
                  + " distances differ. Give the column its type with --types.",
              Display.quote(dateLike)));
    }
  }

  /** Throws if both numbers and times were seen. */
  public void requireOneKind(String option) {
    if (number != null && time != null) {
      throw Problem.badData(
          Message.of(
              "{} cannot compare the number {} with the time {}. The values of both tables"
                  + " must be all numbers or all times.\n"
                  + "Write both alike, or name the pattern of the digits with --timestamp-format.",
              Message.option(option),
              Display.quote(number),
              Display.quote(time)));
    }
  }
}
