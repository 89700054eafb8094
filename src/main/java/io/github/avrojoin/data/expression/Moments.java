package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** The unit in which a type of dates, times or timestamps counts from the start of 1970, in UTC. */
final class Moments {
  static final long SECONDS_PER_DAY = 86_400;
  private static final long NANOS = 1_000_000_000;
  private final ValueType type;
  private final boolean isDate;
  private final boolean isTimeOfDay;
  final long perDay;

  Moments(ValueType type) {
    this.type = type;
    isDate = type.kind() == Kind.DATE;
    isTimeOfDay = type.kind() == Kind.TIME;
    perDay = isDate ? 1 : SECONDS_PER_DAY * Exacts.power(Types.secondDigits(type.schema()));
  }

  LocalDateTime moment(long units) {
    return LocalDate.ofEpochDay(Math.floorDiv(units, perDay))
        .atTime(
            LocalTime.ofNanoOfDay(
                Math.floorMod(units, perDay) * (SECONDS_PER_DAY * NANOS / perDay)));
  }

  /** A timestamp without the digits that the type lacks. */
  long units(LocalDateTime moment) {
    long days = moment.toLocalDate().toEpochDay();
    long rest = moment.toLocalTime().toNanoOfDay() / (SECONDS_PER_DAY * NANOS / perDay);
    // The least long is a whole day less one plus a rest, and that day alone overflows.
    long carry = days < 0 ? 1 : 0;
    try {
      return Math.addExact(Math.multiplyExact(days + carry, perDay), rest - carry * perDay);
    } catch (ArithmeticException e) {
      throw new ValueFault(moment + " is too far off for " + type);
    }
  }

  /** A value of another type in this one, rounded down. */
  long converted(long units, Moments from) {
    long own = isTimeOfDay ? Math.floorMod(units, from.perDay) : units;
    if (perDay <= from.perDay) {
      long fewer = Math.floorDiv(own, from.perDay / perDay);
      return isDate ? Math.toIntExact(fewer) : fewer;
    }
    long more = Exacts.times(own, perDay / from.perDay);
    return more == Exacts.TOO_LARGE ? units(from.moment(own)) : more;
  }

  String shown(long units) {
    LocalDateTime moment = moment(units);
    return isDate
        ? moment.toLocalDate().toString()
        : isTimeOfDay ? moment.toLocalTime().toString() : moment.toString();
  }

  /**
   * The year times 512, plus the month times 32, plus the day. It counts in cycles of 400 years
   * that start in March.
   */
  static long civil(long epochDay) {
    long days = epochDay + 719_468;
    long cycle = Math.floorDiv(days, 146_097);
    int ofCycle = (int) (days - cycle * 146_097);
    int year = (ofCycle - ofCycle / 1460 + ofCycle / 36_524 - ofCycle / 146_096) / 365;
    int ofYear = ofCycle - (365 * year + year / 4 - year / 100);
    int month = (5 * ofYear + 2) / 153;
    int day = ofYear - (153 * month + 2) / 5 + 1;
    int wraps = month < 10 ? 0 : 1;
    return (cycle * 400 + year + wraps) * 512 + (month + 3L - 12L * wraps) * 32 + day;
  }
}
