package io.github.avrojoin.data.value;

import io.github.avrojoin.data.row.ByteSlice;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Reads text that may be a date or a timestamp: by its table's patterns, else as ISO 8601. */
public final class AnyTime {
  private static final int DATE_LENGTH = "yyyy-MM-dd".length();

  private final List<Times> patterns = new ArrayList<>();
  private final Times iso;

  public AnyTime(ValueFormat valueFormat) {
    if (valueFormat.timestampFormat() != null) {
      patterns.add(Times.ofTimestamps(valueFormat));
    }
    if (valueFormat.dateFormat() != null) {
      patterns.add(Times.ofDates(valueFormat));
    }
    iso = Times.ofDates(new ValueFormat(null, null, null, false, valueFormat.side()));
  }

  /** The time in UTC. It throws {@link BadValueException} for what is none. */
  public LocalDateTime read(ByteSlice text) {
    BadValueException first = null;
    for (Times pattern : patterns) {
      try {
        return LocalDateTime.ofInstant(pattern.instant(text), ZoneOffset.UTC);
      } catch (BadValueException e) {
        first = first == null ? e : first;
      }
    }
    try {
      return text.length() <= DATE_LENGTH
          ? LocalDate.ofEpochDay(iso.epochDay(text)).atStartOfDay()
          : LocalDateTime.ofInstant(iso.instant(text), ZoneOffset.UTC);
    } catch (BadValueException e) {
      throw first == null ? e : first;
    }
  }
}
