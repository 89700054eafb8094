package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.data.expression.ValueType.Family;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The functions and operators of dates and timestamps, in UTC. */
final class TimeFunctions {
  /** A span of the calendar or the clock. */
  private enum Unit {
    MILLISECOND(ChronoUnit.MILLIS, 1),
    SECOND(ChronoUnit.SECONDS, 1),
    MINUTE(ChronoUnit.MINUTES, 1),
    HOUR(ChronoUnit.HOURS, 1),
    DAY(ChronoUnit.DAYS, 1),
    WEEK(ChronoUnit.DAYS, 7),
    MONTH(ChronoUnit.MONTHS, 1),
    QUARTER(ChronoUnit.MONTHS, 3),
    YEAR(ChronoUnit.MONTHS, 12);

    final ChronoUnit base;
    final int size;

    Unit(ChronoUnit base, int size) {
      this.base = base;
      this.size = size;
    }

    static Unit of(Term argument) {
      String typed = Casts.asText(argument).requireConstant("The unit").toString();
      List<String> names = Stream.of(values()).map(Display::of).toList();
      int found = names.indexOf(typed.toLowerCase(Locale.ROOT).replaceFirst("s$", ""));
      if (found < 0) {
        throw new Mistake(
            "The unit is one of "
                + Display.list(names)
                + ", not "
                + Display.quote(typed)
                + "."
                + Suggestions.didYouMean(typed, names));
      }
      return values()[found];
    }

    LocalDateTime startOf(LocalDateTime moment) {
      if (base == ChronoUnit.MONTHS) {
        return LocalDate.of(moment.getYear(), (moment.getMonthValue() - 1) / size * size + 1, 1)
            .atStartOfDay();
      }
      return (this == WEEK ? moment.with(java.time.DayOfWeek.MONDAY) : moment).truncatedTo(base);
    }
  }

  private TimeFunctions() {}

  static Term part(Term time, ToIntFunction<LocalDateTime> part) {
    return Casts.asTimestamp(time)
        .map(ValueType.LONG, value -> (long) part.applyAsInt((LocalDateTime) value));
  }

  static Term hour(Term time) {
    return time.type().family() == Family.TIME
        ? time.map(ValueType.LONG, value -> (long) ((LocalTime) value).getHour())
        : part(time, LocalDateTime::getHour);
  }

  static Term truncate(Term unitName, Term time) {
    Unit unit = Unit.of(unitName);
    Term moment = Casts.asTimestamp(time);
    return moment.map(
        moment.type(), value -> Casts.fitted(unit.startOf((LocalDateTime) value), moment.type()));
  }

  /**
   * How many starts of the unit lie between two times. Weeks are whole sevens of days, as in
   * DuckDB.
   */
  static Term difference(Term unitName, Term from, Term to) {
    Unit unit = Unit.of(unitName);
    Unit counted = unit == Unit.WEEK ? Unit.DAY : unit;
    return Casts.asTimestamp(from)
        .combine(
            Casts.asTimestamp(to),
            ValueType.LONG,
            (a, b) ->
                unit.base.between(
                        counted.startOf((LocalDateTime) a), counted.startOf((LocalDateTime) b))
                    / unit.size);
  }

  /** The milliseconds of a time since 1970, or the time of so many. */
  static Term epochMillis(Term argument) {
    if (argument.type().family() == Family.WHOLE) {
      return argument.map(
          ValueType.TIMESTAMP,
          value -> Casts.fitted(Values.moment((Long) value, 1000), ValueType.TIMESTAMP));
    }
    return Casts.asTimestamp(argument)
        .map(ValueType.LONG, value -> epochMillis((LocalDateTime) value));
  }

  /** {@code sign} is 1 to add the interval, and -1 to take it away. */
  static Term shift(Term time, int sign, Term amount, Term unitName) {
    Unit unit = Unit.of(unitName);
    Term moment = Casts.asTimestamp(time);
    return moment.combine(
        Casts.asWhole(amount),
        moment.type(),
        (value, count) ->
            Casts.fitted(
                ((LocalDateTime) value)
                    .plus(Math.multiplyExact((Long) count, sign * unit.size), unit.base),
                moment.type()));
  }

  /** A date plus or minus days, or the days between two dates. */
  static Term operate(String operator, Term left, Term right) {
    boolean dateFirst = left.type().family() == Family.DATE;
    Term date = dateFirst ? left : right;
    Term other = dateFirst ? right : left;
    if (date.type().family() == Family.DATE
        && operator.equals("-")
        && (other.type().family() == Family.DATE || other.type().adapts())) {
      return Casts.to(left, ValueType.DATE)
          .combine(
              Casts.to(right, ValueType.DATE),
              ValueType.LONG,
              (a, b) -> ChronoUnit.DAYS.between((LocalDate) b, (LocalDate) a));
    }
    if (date.type().family() != Family.DATE
        || other.type().isMoment()
        || !(operator.equals("+") || (operator.equals("-") && dateFirst))) {
      throw new Mistake(
          "A time takes + or - an interval, such as interval 7 day. For the time between two, use"
              + " date_diff.");
    }
    int sign = operator.equals("+") ? 1 : -1;
    return date.combine(
        Casts.asWhole(other),
        ValueType.DATE,
        (value, days) ->
            LocalDate.ofEpochDay(
                (long)
                    Math.toIntExact(
                        ((LocalDate) value).plusDays(sign * (Long) days).toEpochDay())));
  }

  /** Cut toward zero, as in DuckDB. */
  private static long epochMillis(LocalDateTime moment) {
    long floor = Values.units(moment, 1000);
    return floor < 0 && moment.toLocalTime().toNanoOfDay() % 1_000_000 != 0 ? floor + 1 : floor;
  }
}
