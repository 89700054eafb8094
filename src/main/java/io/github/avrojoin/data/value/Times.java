package io.github.avrojoin.data.value;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteSlice;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates and times from text. What has two readings, or would lose a part, is refused. */
public final class Times {
  private static final String CLOCK = "(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?";
  private static final Pattern TIME = Pattern.compile(CLOCK);
  private static final Pattern ISO =
      Pattern.compile(
          "(?:([+-]\\d{4,9}|\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})|(\\d{4})(\\d\\d)(\\d\\d))(?:[T ]"
              + CLOCK
              + " ?(Z|UTC|[+-]\\d\\d(?::?\\d\\d)?)?)?",
          Pattern.CASE_INSENSITIVE);

  /** A date and time as it was written, and the offset if it had one. */
  private record Written(LocalDateTime time, @Nullable ZoneOffset offset) {}

  private final @Nullable String pattern;
  private final @Nullable DateTimeFormatter formatter;
  private final Message option;

  private Times(@Nullable String pattern, Message option) {
    this.pattern = pattern;
    this.option = option;
    this.formatter = pattern == null ? null : compile(pattern, option);
  }

  public static Times ofDates(ValueFormat valueFormat) {
    return new Times(valueFormat.dateFormat(), valueFormat.option("date-format"));
  }

  public static Times ofTimestamps(ValueFormat valueFormat) {
    return new Times(valueFormat.timestampFormat(), valueFormat.option("timestamp-format"));
  }

  private static DateTimeFormatter compile(String pattern, Message option) {
    try {
      // Strict, or 30 February would become the 28th. Strictly, yyyy needs an era.
      DateTimeFormatter formatter =
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(pattern)
              .parseDefaulting(ChronoField.ERA, 1)
              .toFormatter(Locale.ENGLISH)
              .withResolverStyle(ResolverStyle.STRICT);
      ZonedDateTime sample = ZonedDateTime.of(2024, 1, 23, 17, 45, 0, 0, ZoneId.of("UTC"));
      TemporalAccessor back = formatter.parse(formatter.format(sample));
      boolean losesTime =
          back.query(TemporalQueries.localTime()) == null
              && Stream.of(ChronoField.values())
                  .anyMatch(field -> field.isTimeBased() && back.isSupported(field));
      if (losesTime || !sample.toLocalDate().equals(back.query(TemporalQueries.localDate()))) {
        throw Problem.invalid(
            Message.of(
                "{} {} does not fix a date and time. Use yyyy for the year, MM month, dd day, HH"
                    + " hour, mm minute, ss second.",
                option,
                Display.quote(pattern)));
      }
      return formatter;
    } catch (IllegalArgumentException | DateTimeException e) {
      throw Problem.invalid(
              Message.of(
                  "{} {} is no java.time pattern: {}",
                  option,
                  Display.quote(pattern),
                  e.getMessage()))
          .because(e);
    }
  }

  /** Days since 1970. */
  public long epochDay(ByteSlice text) {
    long day =
        formatter == null ? IsoTimes.epochDay(text.array, text.from, text.to) : Numbers.NOT_SIMPLE;
    if (day != Numbers.NOT_SIMPLE) {
      return day;
    }
    LocalDateTime time = read(text, "date").time();
    if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new BadValueException(
          "has a time of day, which a date would lose; use the type timestamp");
    }
    return time.toLocalDate().toEpochDay();
  }

  /** The instant; in UTC if the text has no offset. */
  public Instant instant(ByteSlice text) {
    Written written = read(text, "timestamp");
    return written.time().toInstant(Objects.requireNonNullElse(written.offset(), ZoneOffset.UTC));
  }

  /** Seconds since 1970. */
  public static BigDecimal seconds(Instant instant) {
    return BigDecimal.valueOf(instant.getEpochSecond())
        .add(BigDecimal.valueOf(instant.getNano(), 9));
  }

  /** A time without a zone, counted as if it were UTC. */
  Instant localInstant(ByteSlice text) {
    Written written = read(text, "timestamp");
    if (written.offset() != null) {
      throw BadValueException.ambiguous(
          Message.plain(
              "has an offset, which a local timestamp would lose; use the type timestamp"));
    }
    return written.time().toInstant(ZoneOffset.UTC);
  }

  /** A time of day, as that time on the first day of 1970. */
  static Instant timeOfDay(ByteSlice text) {
    Matcher clock = TIME.matcher(Spaces.trim(text.toString()));
    try {
      if (clock.matches()) {
        return Instant.EPOCH.plusNanos(clock(clock, 1).toNanoOfDay());
      }
    } catch (DateTimeException e) {
      throw new BadValueException("is not a time of day: " + e.getMessage());
    }
    throw new BadValueException("is not a time like 17:45:00");
  }

  private Written read(ByteSlice text, String what) {
    String trimmed = Spaces.trim(text.toString());
    try {
      if (formatter != null) {
        TemporalAccessor parsed = formatter.parse(trimmed);
        LocalDateTime time =
            LocalDate.from(parsed)
                .atTime(
                    Objects.requireNonNullElse(
                        parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT));
        ZoneId zone =
            Objects.requireNonNullElse(
                parsed.query(TemporalQueries.offset()),
                Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), ZoneOffset.UTC));
        return new Written(
            time,
            parsed.query(TemporalQueries.zone()) == null ? null : zone.getRules().getOffset(time));
      }
      Matcher iso = ISO.matcher(trimmed);
      if (!iso.matches() && !iso.reset(DateFormats.asIso(trimmed).orElse("")).matches()) {
        throw DateFormats.isAmbiguous(trimmed)
            ? BadValueException.ambiguous(
                Message.of(
                    "is not an ISO 8601 {}, and has two readings; name its pattern, such as"
                        + " dd/MM/yyyy, with {}",
                    what,
                    option))
            : refusal(what);
      }
      int first = iso.group(1) == null ? 4 : 1;
      LocalDate date =
          LocalDate.of(number(iso, first), number(iso, first + 1), number(iso, first + 2));
      String offset = iso.group(11);
      return new Written(
          date.atTime(clock(iso, 7)),
          offset == null
              ? null
              : Character.isLetter(offset.charAt(0)) ? ZoneOffset.UTC : ZoneOffset.of(offset));
    } catch (DateTimeException e) {
      throw refusal(what);
    }
  }

  private static LocalTime clock(Matcher match, int first) {
    String fraction = match.group(first + 3);
    int nanos = fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9));
    return LocalTime.of(
        number(match, first), number(match, first + 1), number(match, first + 2), nanos);
  }

  private static int number(Matcher match, int group) {
    return match.group(group) == null ? 0 : Integer.parseInt(match.group(group));
  }

  private BadValueException refusal(String what) {
    return new BadValueException(
        pattern == null
            ? Message.of(
                "is not an ISO 8601 {}; name its pattern, such as dd/MM/yyyy, with {}",
                what,
                option)
            : Message.of("is not a {} of the pattern {} that {} names", what, pattern, option));
  }
}
