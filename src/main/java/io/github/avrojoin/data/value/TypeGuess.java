package io.github.avrojoin.data.value;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Mergeable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Narrows down the type of a text column. */
final class TypeGuess implements Mergeable<TypeGuess> {
  private static final long serialVersionUID = 1L;
  private static final int LONG_DIGITS = 18;
  private static final int WIDE_DIGITS = 38;
  private static final int MOST_DIGITS = 1000;
  private static final int DOUBLE_DIGITS = 15;
  private static final int LONGEST_VALUE = 2 * MOST_DIGITS;

  /** Codes and telephone numbers, which would lose their first character as numbers. */
  private static final Pattern CODE = Pattern.compile("(\\+|-?0\\d).*");

  private static final Pattern FLOATING =
      Pattern.compile("[+-]?([\\d.,]+e[+-]?\\d+|inf|infinity)|nan", Pattern.CASE_INSENSITIVE);

  /** What a value can be. Within a family, each holds those before it. */
  private enum Meaning {
    LONG(0),
    DECIMAL(0),
    DOUBLE(0),
    DATE(1),
    TIMESTAMP(1),
    TIMESTAMP_NANOS(1),
    BOOLEAN(2),
    STRING(3);

    final int family;

    Meaning(int family) {
      this.family = family;
    }
  }

  /** The readers that the columns of one task share. */
  record Readers(ValueFormat valueFormat, Times dates, Times timestamps, RoundTrips roundTrips) {
    Readers(ValueFormat valueFormat) {
      this(
          valueFormat,
          Times.ofDates(valueFormat),
          Times.ofTimestamps(valueFormat),
          new RoundTrips());
    }
  }

  /** What a type must keep of the values. */
  enum Strictness {
    /** What they mean, however they are written. */
    MEANING,
    /** Their spelling too: each prints back unchanged. */
    SPELLING
  }

  private static final String DECIMAL = "decimal";
  private static final List<String> BY_PREFERENCE =
      List.of(
          "long",
          DECIMAL,
          "double",
          "boolean",
          "date",
          "timestamp-millis",
          "timestamp-micros",
          "local-timestamp-millis",
          "local-timestamp-micros");

  /** The types that have kept every spelling so far. */
  private final ArrayList<String> spelling;

  /** The digits after the point of the first value, which such a decimal has; -1 before that. */
  private int firstScale = -1;

  private int longest;

  private @Nullable Meaning meaning;
  private int wholeDigits;
  private int scale;
  private boolean hasDigits;
  private boolean beyondNanos;

  /** A guess that can give a type of this strictness, or of a lower one. */
  TypeGuess(Strictness most) {
    spelling = new ArrayList<>(most == Strictness.SPELLING ? BY_PREFERENCE : List.of());
  }

  /** Whether no more values can change it. */
  boolean isText() {
    return meaning == Meaning.STRING && spelling.isEmpty();
  }

  void see(Flat values, Readers readers) {
    ByteSlice text = new ByteSlice();
    for (int row = 0; row < values.size() && meaning != Meaning.STRING; row++) {
      if (!values.nulls[row]) {
        widen(
            values.get(row, text).length() > LONGEST_VALUE
                ? Meaning.STRING
                : meaningOf(text, readers));
      }
    }
    if (!spelling.isEmpty()) {
      seeSpelling(values, readers.roundTrips());
    }
  }

  private void seeSpelling(Flat values, RoundTrips roundTrips) {
    for (int row = 0; row < values.size() && firstScale < 0; row++) {
      if (!values.nulls[row]) {
        String first = values.get(row, new ByteSlice()).toString();
        firstScale =
            first.indexOf('.') < 0
                ? 0
                : Math.min(WIDE_DIGITS, first.length() - 1 - first.indexOf('.'));
      }
    }
    if (firstScale >= 0) {
      longest = Math.max(longest, values.longest());
      spelling.removeIf(
          type ->
              !roundTrips.keep(
                  type.equals(DECIMAL) ? decimal(WIDE_DIGITS, firstScale) : type, values));
    }
  }

  private void widen(Meaning other) {
    if (meaning != null && meaning.family != other.family) {
      meaning = Meaning.STRING;
    } else if (meaning == null || meaning.compareTo(other) < 0) {
      meaning = other;
    }
  }

  private Meaning meaningOf(ByteSlice text, Readers readers) {
    ValueFormat valueFormat = readers.valueFormat();
    boolean hasFormat = valueFormat.dateFormat() != null || valueFormat.timestampFormat() != null;
    if (!hasFormat && isSimpleNumber(text, valueFormat)) {
      return scale > 0 ? Meaning.DECIMAL : Meaning.LONG;
    }
    if (!hasFormat && IsoTimes.epochDay(text.array, text.from, text.to) != Numbers.NOT_SIMPLE) {
      return Meaning.DATE;
    }
    long micros =
        hasFormat
            ? Numbers.NOT_SIMPLE
            : IsoTimes.timestamp(text.array, text.from, text.to, 6, true);
    if (micros != Numbers.NOT_SIMPLE) {
      seeSecond(Math.floorDiv(micros, 1_000_000));
      return Meaning.TIMESTAMP;
    }
    String value = Spaces.trim(text.toString());
    if (value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")) {
      return Meaning.BOOLEAN;
    }
    // Digits alone are a time only by a pattern that says so.
    boolean digits = Numbers.isPlain(ByteSlice.of(value));
    return attempt(!digits || valueFormat.dateFormat() != null, () -> date(text, value, readers))
        .or(
            () ->
                attempt(
                    !digits || valueFormat.timestampFormat() != null, () -> time(text, readers)))
        .or(() -> attempt(!CODE.matcher(value).matches(), () -> number(text, value, valueFormat)))
        .orElse(Meaning.STRING);
  }

  private static Optional<Meaning> attempt(boolean allowed, Supplier<Meaning> reading) {
    try {
      return allowed ? Optional.of(reading.get()) : Optional.empty();
    } catch (BadValueException e) {
      return Optional.empty();
    }
  }

  /** Measures a short, plain number, which most are, without making a string. */
  private boolean isSimpleNumber(ByteSlice text, ValueFormat valueFormat) {
    int first = text.from + (!text.isEmpty() && text.array[text.from] == '-' ? 1 : 0);
    int point = first;
    while (point < text.to && text.array[point] >= '0' && text.array[point] <= '9') {
      point++;
    }
    int places = Math.max(0, text.to - point - 1);
    if ((point - first > 1 && text.array[first] == '0')
        || Numbers.unscaled(text, places, valueFormat.decimalComma()) == Numbers.NOT_SIMPLE) {
      return false;
    }
    wholeDigits = Math.max(wholeDigits, point - first);
    scale = Math.max(scale, places);
    return true;
  }

  private Meaning number(ByteSlice text, String value, ValueFormat valueFormat) {
    if (FLOATING.matcher(value).matches()) {
      hasDigits |= Double.isFinite(Numbers.floating(text, false, valueFormat));
      return Meaning.DOUBLE;
    }
    BigDecimal number = Numbers.exact(text, valueFormat);
    wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
    scale = Math.max(scale, number.scale());
    return number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE
        ? Meaning.LONG
        : Meaning.DECIMAL;
  }

  private static Meaning date(ByteSlice text, String value, Readers readers) {
    if (value.contains(":") && readers.valueFormat().dateFormat() == null) {
      throw new BadValueException("has a time of day");
    }
    readers.dates().epochDay(text);
    return Meaning.DATE;
  }

  private Meaning time(ByteSlice text, Readers readers) {
    Instant time = readers.timestamps().instant(text);
    seeSecond(time.getEpochSecond());
    return time.get(ChronoField.NANO_OF_SECOND) % 1000 == 0
        ? Meaning.TIMESTAMP
        : Meaning.TIMESTAMP_NANOS;
  }

  private void seeSecond(long epochSecond) {
    beyondNanos |= Math.abs(epochSecond) >= Long.MAX_VALUE / 1_000_000_000;
  }

  @Override
  public void merge(TypeGuess other) {
    if (other.meaning != null) {
      widen(other.meaning);
    }
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
    hasDigits |= other.hasDigits;
    beyondNanos |= other.beyondNanos;
    spelling.retainAll(other.spelling);
    if (firstScale >= 0 && other.firstScale >= 0 && firstScale != other.firstScale) {
      spelling.remove(DECIMAL);
    }
    firstScale = Math.max(firstScale, other.firstScale);
    longest = Math.max(longest, other.longest);
  }

  /** The type as {@code --types} names it; none for text, or a column of nulls. */
  Optional<String> type(Strictness strictness) {
    if (strictness == Strictness.SPELLING) {
      return firstScale < 0
          ? Optional.empty()
          : spelling.stream()
              .findFirst()
              .map(
                  type ->
                      type.equals(DECIMAL)
                          ? decimal(Math.min(longest, WIDE_DIGITS), firstScale)
                          : type);
    }

    if (meaning == Meaning.DECIMAL) {
      return Optional.of(decimal(wholeDigits + scale, scale))
          .filter(type -> wholeDigits + scale <= MOST_DIGITS);
    }
    // Nan alone is a name, and a double would round a long number.
    boolean unfit =
        meaning == Meaning.STRING
            || (meaning == Meaning.DOUBLE
                && (wholeDigits > DOUBLE_DIGITS || (!hasDigits && wholeDigits == 0)))
            || (meaning == Meaning.TIMESTAMP_NANOS && beyondNanos);
    return Optional.ofNullable(meaning).filter(found -> !unfit).map(Display::of);
  }

  /** Few precisions, so that tables converted on different days tend to agree. */
  private static String decimal(int digits, int scale) {
    return "decimal("
        + (digits <= LONG_DIGITS ? LONG_DIGITS : Math.max(digits, WIDE_DIGITS))
        + ","
        + scale
        + ")";
  }
}
