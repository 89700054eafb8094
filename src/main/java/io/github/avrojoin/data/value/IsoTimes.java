package io.github.avrojoin.data.value;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Kind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** The usual ISO 8601 forms of the years 0 to 9999, read and written with no allocation. */
final class IsoTimes {
  static final long SECONDS_PER_DAY = 86_400;

  private static final int DATE_BYTES = 10;
  private static final int TIMESTAMP_BYTES = 19;
  private static final int FIRST_DAY = -719_528;
  private static final int LAST_DAY = 2_932_896;
  private static final int DAYS_PER_ERA = 146_097;

  /** Days are counted from the 1st of March of the year -400, so that a leap day ends its year. */
  private static final int DAYS_BEFORE_1970 = 719_468 + DAYS_PER_ERA;

  private static final long[] TENS = {
    1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000
  };

  private IsoTimes() {}

  /** The day of a date like 2024-01-31, or {@link Numbers#NOT_SIMPLE}. */
  static long epochDay(byte[] text, int from, int to) {
    if (to - from != DATE_BYTES || text[from + 4] != '-' || text[from + 7] != '-') {
      return Numbers.NOT_SIMPLE;
    }
    int year = twoDigits(text, from) * 100 + twoDigits(text, from + 2);
    int month = twoDigits(text, from + 5);
    int day = twoDigits(text, from + 8);
    if (year < 0
        || month < 1
        || month > 12
        || day < 1
        || (day > 28 && day > Month.of(month).length(Year.isLeap(year)))) {
      return Numbers.NOT_SIMPLE;
    }
    int years = year + 400 - (month <= 2 ? 1 : 0);
    return years * 365L
        + years / 4
        - years / 100
        + years / 400
        + (153 * (month + (month <= 2 ? 9 : -3)) + 2) / 5
        + day
        - 1
        - DAYS_BEFORE_1970;
  }

  /**
   * A timestamp like 2024-01-31T17:45:00.5, in units of so many digits of a second, or {@link
   * Numbers#NOT_SIMPLE}.
   */
  static long timestamp(byte[] text, int from, int to, int digits, boolean mayEndInZ) {
    int end = mayEndInZ && to > from && text[to - 1] == 'Z' ? to - 1 : to;
    int places = end - from - TIMESTAMP_BYTES - 1;
    if (places < -1
        || places == 0
        || places > digits
        || (places > 0 && text[from + TIMESTAMP_BYTES] != '.')
        || (text[from + 10] != 'T' && text[from + 10] != ' ')
        || text[from + 13] != ':'
        || text[from + 16] != ':') {
      return Numbers.NOT_SIMPLE;
    }
    long day = epochDay(text, from, from + DATE_BYTES);
    int hour = twoDigits(text, from + 11);
    int minute = twoDigits(text, from + 14);
    int second = twoDigits(text, from + 17);
    if (day == Numbers.NOT_SIMPLE
        || (hour | minute | second) < 0
        || hour > 23
        || minute > 59
        || second > 59) {
      return Numbers.NOT_SIMPLE;
    }
    long units = day * SECONDS_PER_DAY + hour * 3600L + minute * 60L + second;
    if (digits > 6 && Math.abs(units) >= Long.MAX_VALUE / TENS[9]) {
      return Numbers.NOT_SIMPLE;
    }
    for (int at = from + TIMESTAMP_BYTES + 1; at < end; at++) {
      int digit = text[at] - '0';
      if (digit < 0 || digit > 9) {
        return Numbers.NOT_SIMPLE;
      }
      units = 10 * units + digit;
    }
    return units * TENS[digits - Math.max(0, places)];
  }

  private static int twoDigits(byte[] bytes, int at) {
    int tens = bytes[at] - '0';
    int ones = bytes[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -100_000 : tens * 10 + ones;
  }

  static void addDate(long epochDay, ByteBuilder out) {
    if (epochDay < FIRST_DAY || epochDay > LAST_DAY) {
      out.addText(LocalDate.ofEpochDay(epochDay).toString());
      return;
    }
    int days = (int) epochDay + DAYS_BEFORE_1970;
    int ofEra = days % DAYS_PER_ERA;
    int yearOfEra = (ofEra - ofEra / 1460 + ofEra / 36_524 - ofEra / 146_096) / 365;
    int ofYear = ofEra - (365 * yearOfEra + yearOfEra / 4 - yearOfEra / 100);
    int sinceMarch = (5 * ofYear + 2) / 153;
    int year = (days / DAYS_PER_ERA - 1) * 400 + yearOfEra + (sinceMarch < 10 ? 0 : 1);
    byte[] to = out.reserve(DATE_BYTES);
    int at = out.length();
    setTwoDigits(to, at, year / 100);
    setTwoDigits(to, at + 2, year % 100);
    to[at + 4] = '-';
    setTwoDigits(to, at + 5, sinceMarch + (sinceMarch < 10 ? 3 : -9));
    to[at + 7] = '-';
    setTwoDigits(to, at + 8, ofYear - (153 * sinceMarch + 2) / 5 + 1);
    out.setLength(at + DATE_BYTES);
  }

  /** Appends a time or a timestamp that is in units of so many digits of a second. */
  static void addTime(Kind kind, long units, int digits, ByteBuilder out) {
    long seconds = Math.floorDiv(units, TENS[digits]);
    long day = Math.floorDiv(seconds, SECONDS_PER_DAY);
    if (kind == Kind.TIME ? day != 0 : day < FIRST_DAY || day > LAST_DAY) {
      out.addText(Printers.time(kind, BigDecimal.valueOf(units, digits)));
      return;
    }
    if (kind != Kind.TIME) {
      addDate(day, out);
      out.add('T');
    }
    addClock(
        (int) (seconds - day * SECONDS_PER_DAY),
        (int) ((units - seconds * TENS[digits]) * TENS[9 - digits]),
        out);
    if (kind == Kind.TIMESTAMP) {
      out.add('Z');
    }
  }

  /** A fraction has three, six or nine digits, as {@link java.time.Instant} prints it. */
  private static void addClock(int second, int nanos, ByteBuilder out) {
    byte[] to = out.reserve("00:00:00.000000000".length());
    int at = out.length();
    setTwoDigits(to, at, second / 3600);
    to[at + 2] = ':';
    setTwoDigits(to, at + 3, second / 60 % 60);
    to[at + 5] = ':';
    setTwoDigits(to, at + 6, second % 60);
    at += 8;
    if (nanos > 0) {
      to[at++] = '.';
    }
    for (; nanos > 0; nanos = nanos % 1_000_000 * 1000, at += 3) {
      int group = nanos / 1_000_000;
      to[at] = (byte) ('0' + group / 100);
      setTwoDigits(to, at + 1, group % 100);
    }
    out.setLength(at);
  }

  private static void setTwoDigits(byte[] to, int at, int value) {
    to[at] = (byte) ('0' + value / 10);
    to[at + 1] = (byte) ('0' + value % 10);
  }
}
