package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.data.expression.ValueType.Family;
import io.github.avrojoin.data.row.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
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
      String typed = argument.requireText("The unit");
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

  /** Some bits of {@link Moments#civil}. */
  static Term part(Term time, int shift, long mask) {
    Term days =
        time.type().family() == Family.DATE
            ? time
            : Casts.to(Casts.asTimestamp(time), ValueType.DATE);
    return Term.strict(
        List.of(days),
        ValueType.LONG,
        (in, out) -> {
          long[] from = in[0].longs;
          long[] to = out.longs;
          for (int row = 0, count = out.size(); row < count; row++) {
            to[row] = (Moments.civil(from[row]) >> shift) & mask;
          }
        });
  }

  static Term hour(Term time) {
    Term clock = time.type().family() == Family.TIME ? time : Casts.asTimestamp(time);
    long perDay = new Moments(clock.type()).perDay;
    return Casts.map(
        clock,
        ValueType.LONG,
        (in, row, out) -> out.longs[row] = Math.floorMod(in.longs[row], perDay) / (perDay / 24));
  }

  static Term truncate(Term unitName, Term time) {
    Unit unit = Unit.of(unitName);
    Term moment = Casts.asTimestamp(time);
    Moments moments = new Moments(moment.type());
    return Casts.map(
        moment,
        moment.type(),
        (in, row, out) ->
            out.longs[row] = moments.units(unit.startOf(moments.moment(in.longs[row]))));
  }

  /**
   * How many starts of the unit lie between two times. Weeks are whole sevens of days, as in
   * DuckDB.
   */
  static Term difference(Term unitName, Term from, Term to) {
    Unit unit = Unit.of(unitName);
    Unit counted = unit == Unit.WEEK ? Unit.DAY : unit;
    Term start = Casts.asTimestamp(from);
    Term end = Casts.asTimestamp(to);
    Moments starts = new Moments(start.type());
    Moments ends = new Moments(end.type());
    return Term.byRow(
        List.of(start, end),
        ValueType.LONG,
        (in, row, out) ->
            out.longs[row] =
                unit.base.between(
                        counted.startOf(starts.moment(in[0].longs[row])),
                        counted.startOf(ends.moment(in[1].longs[row])))
                    / unit.size);
  }

  /**
   * The milliseconds of a time since 1970, cut toward zero as in DuckDB, or the time of so many.
   */
  static Term epochMillis(Term argument) {
    if (argument.type().family() == Family.WHOLE) {
      return Casts.to(argument.retyped(ValueType.named("timestamp-millis")), ValueType.TIMESTAMP);
    }
    Term moment = Casts.asTimestamp(argument);
    long perMilli = Exacts.power(Types.secondDigits(moment.type().schema()) - 3);
    return Casts.map(
        moment, ValueType.LONG, (in, row, out) -> out.longs[row] = in.longs[row] / perMilli);
  }

  /** {@code sign} is 1 to add the interval, and -1 to take it away. */
  static Term shift(Term time, int sign, Term amount, Term unitName) {
    Unit unit = Unit.of(unitName);
    Term moment = Casts.asTimestamp(time);
    Moments moments = new Moments(moment.type());
    return Term.byRow(
        List.of(moment, Casts.asWhole(amount)),
        moment.type(),
        (in, row, out) ->
            out.longs[row] =
                moments.units(
                    moments
                        .moment(in[0].longs[row])
                        .plus(Math.multiplyExact(in[1].longs[row], sign * unit.size), unit.base)));
  }

  /** A date plus or minus days, or the days between two dates. */
  static Term operate(Operation operation, Term left, Term right) {
    boolean dateFirst = left.type().family() == Family.DATE;
    Term date = dateFirst ? left : right;
    Term other = dateFirst ? right : left;
    if (date.type().family() == Family.DATE
        && operation == Operation.SUBTRACT
        && (other.type().family() == Family.DATE || other.type().adapts())) {
      return Arithmetic.operate(
          operation,
          Casts.to(left, ValueType.DATE).retyped(ValueType.LONG),
          Casts.to(right, ValueType.DATE).retyped(ValueType.LONG));
    }
    if (date.type().family() != Family.DATE
        || other.type().isMoment()
        || !(operation == Operation.ADD || (operation == Operation.SUBTRACT && dateFirst))) {
      throw new Mistake(
          "A time takes + or - an interval, such as interval 7 day. For the time between two, use"
              + " date_diff.");
    }
    int sign = operation == Operation.ADD ? 1 : -1;
    return Term.byRow(
        List.of(date, Casts.asWhole(other)),
        ValueType.DATE,
        (in, row, out) ->
            out.longs[row] =
                Math.toIntExact(
                    LocalDate.ofEpochDay(in[0].longs[row])
                        .plusDays(sign * in[1].longs[row])
                        .toEpochDay()));
  }
}
