package io.github.avrojoin.key;

import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.value.BadValueException;
import io.github.avrojoin.value.Times;
import io.github.avrojoin.value.ValueFormat;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Compares untyped cells with an ISO timestamp by time. Spark writes {@code 2024-03-04 10:00:00}
 * where others write {@code 2024-03-04T10:00:00Z}, and as text those would differ.
 *
 * <p>Such a cell is encoded as text that has the same order against the value's own text.
 */
final class TimestampText implements PartEncoder {
  private static final Pattern TIMESTAMP =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(.*)");
  private static final int SEPARATOR = "yyyy-MM-dd".length();
  private static final int COLON = "yyyy-MM-dd HH".length();
  private static final ByteSlice EARLIER = ByteSlice.of("");
  private static final ByteSlice LATER = ByteSlice.of("~");

  private final Times times = Times.ofTimestamps(ValueFormat.PLAIN);
  private final ByteSlice value;
  private final ByteSlice zone;
  private final Instant instant;

  TimestampText(String value) {
    this.value = ByteSlice.of(value);
    zone = ByteSlice.of(TIMESTAMP.matcher(value).replaceFirst("$1"));
    instant = times.instant(this.value);
  }

  static boolean matches(String value) {
    return TIMESTAMP.matcher(value).matches()
        && read(ByteSlice.of(value), Times.ofTimestamps(ValueFormat.PLAIN)).isPresent();
  }

  private static Optional<Instant> read(ByteSlice text, Times times) {
    try {
      return Optional.of(times.instant(text));
    } catch (BadValueException e) {
      return Optional.empty();
    }
  }

  @Override
  public void encode(ByteSlice cell, ByteBuilder out) {
    boolean mayDiffer =
        cell.length() > COLON && cell.array[cell.from + COLON] == ':' && !isAlike(cell);
    KeyBytes.addText(
        mayDiffer
            ? read(cell, times)
                .map(
                    time -> time.equals(instant) ? value : time.isBefore(instant) ? EARLIER : LATER)
                .orElse(cell)
            : cell,
        out);
  }

  /** Whether the cell is spelled as the value is, so that text and time have one order. */
  private boolean isAlike(ByteSlice cell) {
    int clockEnd = value.length() - zone.length();
    if (cell.length() != value.length()
        || !zone.sameAs(cell.array, cell.from + clockEnd, cell.to)) {
      return false;
    }
    for (int at = SEPARATOR; at < clockEnd; at++) {
      byte own = value.array[at];
      byte theirs = cell.array[cell.from + at];
      if (own != theirs && !(Character.isDigit(own) && Character.isDigit(theirs))) {
        return false;
      }
    }
    return true;
  }
}
