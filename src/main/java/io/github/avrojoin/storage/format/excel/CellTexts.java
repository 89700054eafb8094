package io.github.avrojoin.storage.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.storage.format.ZipArchive;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns what a cell stores into its text. */
final class CellTexts {
  /** Excel shows 15 digits. The two more that it stores are the noise of binary fractions. */
  private static final MathContext SHOWN_DIGITS = new MathContext(15);

  private static final long DAY_MILLIS = 86_400_000;
  private static final int LAST_DAY = 2_958_465;

  /** The day that Excel takes for 29 February 1900, which did not exist. */
  private static final int FALSE_LEAP_DAY = 60;

  /** What a number means, by the format that it is shown in. */
  private enum Meaning {
    NUMBER,
    DATE,
    TIME,
    TIMESTAMP,
    SPAN
  }

  private final boolean countsFrom1904;
  private final List<Meaning> styles = new ArrayList<>();
  private final ByteBuilder shared = new ByteBuilder();
  private int[] sharedEnds = new int[64];
  private int sharedCount;

  CellTexts(boolean countsFrom1904) {
    this.countsFrom1904 = countsFrom1904;
  }

  void addShared(String text) throws IOException {
    long limit = Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 6);
    if (shared.length() + 4L * sharedCount > limit) {
      throw new ZipArchive.RefusedException(
          "its distinct texts pass the limit of " + Display.size(limit) + ", a sixth of the heap");
    }
    if (sharedCount + 1 == sharedEnds.length) {
      sharedEnds = Arrays.copyOf(sharedEnds, 2 * sharedEnds.length);
    }
    shared.addText(text);
    sharedEnds[++sharedCount] = shared.length();
  }

  /** {@code code} is null for a format that is built in. */
  void addStyle(String id, @Nullable String code) {
    styles.add(code == null ? builtIn(id) : meaningOf(code));
  }

  private static Meaning builtIn(String id) {
    return switch (id) {
      case "22" -> Meaning.TIMESTAMP;
      case "46" -> Meaning.SPAN;
      case "18", "19", "20", "21", "32", "33", "45", "47" -> Meaning.TIME;
      // Past 26, they are the dates of East Asia and Thailand.
      default ->
          id.matches("1[4-7]|2[7-9]|3[01456]|5[0-8]|7[1-4]|81") ? Meaning.DATE : Meaning.NUMBER;
    };
  }

  private static Meaning meaningOf(String code) {
    String bare = code.toLowerCase(Locale.ROOT).replaceAll("\"[^\"]*\"|[\\\\_*].|general", "");
    if (bare.matches("(?s).*\\[(h+|m+|s+)].*")) {
      return Meaning.SPAN;
    }
    bare = bare.replaceAll("\\[[^]]*]", "");
    boolean time = bare.contains("h") || bare.contains("s");
    boolean date = bare.contains("y") || bare.contains("d") || (!time && bare.contains("m"));
    return date ? (time ? Meaning.TIMESTAMP : Meaning.DATE) : time ? Meaning.TIME : Meaning.NUMBER;
  }

  /** The text of a cell, from its attributes {@code t} and {@code s} and its value. */
  String of(String type, String style, String value) throws IOException {
    try {
      return switch (value.isEmpty() ? "inlineStr" : type) {
        case "s" -> {
          int index = Objects.checkIndex(Integer.parseInt(value.strip()), sharedCount);
          yield new String(
              shared.array(), sharedEnds[index], sharedEnds[index + 1] - sharedEnds[index], UTF_8);
        }

        case "b" -> String.valueOf(value.matches("1|true"));
        case "str" -> Xml.unescape(value);
        case "", "n" -> number(value.strip(), style.isEmpty() ? 0 : Integer.parseInt(style));
        default -> value;
      };
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      throw new IOException("a cell holds " + Display.quote(value));
    }
  }

  private String number(String stored, int style) {
    Meaning meaning = style < styles.size() ? styles.get(style) : Meaning.NUMBER;
    double number = Double.parseDouble(stored);
    if (meaning == Meaning.NUMBER || number < 0 || number >= LAST_DAY + 1) {
      // A whole number keeps all its digits: it may be an id that another program wrote.
      BigDecimal exact = new BigDecimal(number == 0 ? "0" : stored);
      if (!Double.isFinite(number)) {
        throw new NumberFormatException();
      }
      return (exact.scale() > 0 ? exact.stripTrailingZeros() : exact).scale() <= 0
          ? exact.toBigInteger().toString()
          : exact.round(SHOWN_DIGITS).stripTrailingZeros().toPlainString();
    }
    long millis = Math.round(number * DAY_MILLIS);
    if (meaning == Meaning.SPAN) {
      String clock = DateTimeFormatter.ISO_LOCAL_TIME.format(at(millis));
      return (millis < 36_000_000 ? "0" : "") + millis / 3_600_000 + clock.substring(2);
    }
    // A format may hide a part of the value, which is then kept.
    DateTimeFormatter form =
        meaning == Meaning.TIME && millis < DAY_MILLIS
            ? DateTimeFormatter.ISO_LOCAL_TIME
            : meaning == Meaning.DATE && millis % DAY_MILLIS == 0
                ? DateTimeFormatter.ISO_LOCAL_DATE
                : DateTimeFormatter.ISO_LOCAL_DATE_TIME;
    return form.format(at(millis));
  }

  private LocalDateTime at(long millis) {
    LocalDateTime zero =
        countsFrom1904
            ? LocalDateTime.of(1904, 1, 1, 0, 0)
            : LocalDateTime.of(1899, 12, millis < FALSE_LEAP_DAY * DAY_MILLIS ? 31 : 30, 0, 0);
    return zero.plus(Duration.ofMillis(millis));
  }
}
