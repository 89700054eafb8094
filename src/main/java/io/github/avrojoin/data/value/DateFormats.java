package io.github.avrojoin.data.value;

import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Rewrites the dates that have one reading, but are not ISO 8601, as that. */
final class DateFormats {
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\\.?,? )?";
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
  private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
  private static final String YEAR = "(?<year>\\d{4})";
  private static final String TIME =
      "(?:(?:,? |T|:)(?<hour>\\d{1,2})(?<rest>:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?)"
          + " ?(?<half>[ap]m)? ?(?<zone>Z|UTC|GMT|[+-]\\d\\d(?::?\\d\\d)?)?)?";
  private static final Pattern EITHER_ORDER =
      valueFormat("(?<day>\\d{1,2})([-/.])(?<month>\\d{1,2})\\2" + YEAR);
  private static final Pattern SHORT_YEAR =
      valueFormat("(?:[0-3]?\\d/[0-3]?\\d/|[0-3]\\d\\.[01]\\d\\.)\\d\\d");
  private static final List<Pattern> FIXED_ORDER =
      List.of(
          valueFormat(WEEKDAY + DAY + "(?:\\. |[-/. ])?" + MONTH + "(?:, |[-/ ])?" + YEAR),
          valueFormat(WEEKDAY + MONTH + "[-/ ]" + DAY + "(?:, ?|[-/ ])" + YEAR),
          valueFormat(YEAR + "[-/ ]" + MONTH + "[-/ ]" + DAY),
          valueFormat(YEAR + "年(?<month>\\d{1,2})月" + DAY + "日"));

  private DateFormats() {}

  private static Pattern valueFormat(String date) {
    return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
  }

  /** The text in ISO 8601; empty if it is no date, or if day and month could be swapped. */
  static Optional<String> asIso(String text) {
    Matcher numbers = EITHER_ORDER.matcher(text);
    if (numbers.matches()) {
      int first = Integer.parseInt(numbers.group("day"));
      int second = Integer.parseInt(numbers.group("month"));
      return first == second || Math.max(first, second) > 12
          ? asIso(numbers, Math.min(first, second), Math.max(first, second))
          : Optional.empty();
    }
    return FIXED_ORDER.stream()
        .map(valueFormat -> valueFormat.matcher(text))
        .filter(Matcher::matches)
        .findFirst()
        .flatMap(
            date -> asIso(date, month(date.group("month")), Integer.parseInt(date.group("day"))));
  }

  /** From 1 to 12, or 0. */
  private static int month(String written) {
    if (Character.isDigit(written.charAt(0))) {
      return Integer.parseInt(written);
    }
    String start = written.toUpperCase(Locale.ROOT);
    return Stream.of(Month.values())
        .filter(month -> month.name().startsWith(start))
        .mapToInt(Month::getValue)
        .findFirst()
        .orElse(0);
  }

  private static Optional<String> asIso(Matcher written, int month, int day) {
    String date = written.group("year") + "-" + month + "-" + day;
    if (written.group("hour") == null) {
      return Optional.of(date);
    }
    int hour = Integer.parseInt(written.group("hour"));
    String half = written.group("half");
    if (half != null) {
      if (hour < 1 || hour > 12) {
        return Optional.empty();
      }
      hour = hour % 12 + (half.equalsIgnoreCase("pm") ? 12 : 0);
    }
    String zone = Objects.requireNonNullElse(written.group("zone"), "");
    return Optional.of(
        date + "T" + hour + written.group("rest") + (zone.equalsIgnoreCase("GMT") ? "Z" : zone));
  }

  /**
   * Whether text for which {@link #asIso} has no answer is a date all the same, in an order that it
   * does not show.
   */
  static boolean isAmbiguous(String text) {
    Matcher numbers = EITHER_ORDER.matcher(text);
    return numbers.matches()
        ? Stream.of("day", "month")
            .map(numbers::group)
            .mapToInt(Integer::parseInt)
            .allMatch(part -> part >= 1 && part <= 12)
        : SHORT_YEAR.matcher(text).matches() && !text.startsWith("00");
  }
}
