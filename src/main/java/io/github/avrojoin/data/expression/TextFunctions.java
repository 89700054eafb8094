package io.github.avrojoin.data.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.key.Trigrams;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The functions of text, which count in code points from 1. Any other single value stands for its
 * text.
 */
final class TextFunctions {
  /** Gives the text of a row, for which no argument is null. */
  @FunctionalInterface
  interface OfStrings {
    String apply(Flat[] in, int row);
  }

  private TextFunctions() {}

  static String string(Flat texts, int row) {
    return new String(texts.bytes, texts.starts[row], texts.ends[row] - texts.starts[row], UTF_8);
  }

  private static void set(Flat out, int row, String text) {
    out.start(row).addText(text);
    out.end(row);
  }

  /** The arguments as text, but for those at these positions, which are whole numbers. */
  private static List<Term> typed(List<Term> arguments, Integer... wholes) {
    return IntStream.range(0, arguments.size())
        .mapToObj(
            i ->
                List.of(wholes).contains(i)
                    ? Casts.asWhole(arguments.get(i))
                    : Casts.asText(arguments.get(i)))
        .toList();
  }

  /** A function of text that works on strings. */
  static Term call(List<Term> arguments, OfStrings function) {
    return Term.byRow(
        typed(arguments),
        ValueType.STRING,
        (in, row, out) -> set(out, row, function.apply(in, row)));
  }

  /** Each code point changes alone, as in DuckDB. */
  static Term changeCase(Term text, boolean toUpper) {
    return Term.strict(
        typed(List.of(text)),
        ValueType.STRING,
        (in, out) -> {
          Flat texts = in[0];
          for (int row = 0, count = out.size(); row < count; row++) {
            ByteBuilder changed = out.start(row);
            int length = texts.ends[row] - texts.starts[row];
            if (flipAscii(
                texts.bytes,
                texts.starts[row],
                length,
                toUpper ? 'a' : 'A',
                changed.reserve(length),
                changed.length())) {
              changed.setLength(changed.length() + length);
            } else {
              int[] points =
                  string(texts, row)
                      .codePoints()
                      .map(
                          point ->
                              !toUpper
                                  ? Character.toLowerCase(point)
                                  : point == 'ß' ? 'ẞ' : Character.toUpperCase(point))
                      .toArray();
              changed.addText(new String(points, 0, points.length));
            }
            out.end(row);
          }
        });
  }

  /**
   * Copies text with the other case for the letters from {@code first} on, and says whether all of
   * it was ASCII.
   */
  private static boolean flipAscii(
      byte[] from, int start, int length, int first, byte[] to, int at) {
    int seen = 0;
    for (int i = 0; i < length; i++) {
      int letter = from[start + i];
      seen |= letter;
      to[at + i] = (byte) (letter ^ (~((letter - first) | (first + 25 - letter)) >> 31 & 0x20));
    }
    return seen >= 0;
  }

  /** That of an array or a map is its size. */
  static Term length(Term text) {
    if (text.type().kind() == Kind.ARRAY || text.type().kind() == Kind.MAP) {
      return NestedValues.size(text);
    }
    return Term.strict(
        typed(List.of(text)),
        ValueType.LONG,
        (in, out) -> {
          Flat texts = in[0];
          for (int row = 0, count = out.size(); row < count; row++) {
            out.longs[row] = length(texts.bytes, texts.starts[row], texts.ends[row]);
          }
        });
  }

  private static int length(byte[] bytes, int from, int to) {
    int points = 0;
    for (int at = from; at < to; at++) {
      points += (bytes[at] & 0xC0) == 0x80 ? 0 : 1;
    }
    return points;
  }

  /** The place so many code points further on, or the end. */
  static int advance(byte[] bytes, int from, int to, long points) {
    int at = from;
    for (long left = points; left > 0 && at < to; left--) {
      do {
        at++;
      } while (at < to && (bytes[at] & 0xC0) == 0x80);
    }
    return at;
  }

  static Term concatenate(List<Term> parts) {
    Pieces pieces = new Pieces();
    return Term.strict(
        typed(parts),
        ValueType.STRING,
        (in, out) -> {
          int count = out.size();
          long bytes = 0;
          pieces.reset(count);
          for (Flat part : in) {
            pieces.add(part);
            bytes += Pieces.bytesOf(part);
          }
          for (int row = bytes > Limits.TEXT_ROW_BYTES ? 0 : count; row < count; row++) {
            long characters = 0;
            for (Flat part : in) {
              characters +=
                  out.nulls[row] ? 0 : length(part.bytes, part.starts[row], part.ends[row]);
            }
            requireShort(characters);
          }
          boolean hasNulls = out.hasNulls;
          pieces.concatenate(out);
          for (int i = 0; hasNulls && i < in.length; i++) {
            StrictCall.addNulls(in[i], out);
          }
        });
  }

  static void requireShort(long characters) {
    if (characters > Limits.TEXT_ROW_BYTES) {
      throw new ValueFault(
          "the text would be longer than the limit of "
              + Display.count(Limits.TEXT_ROW_BYTES, "character"));
    }
  }

  static Term trim(List<Term> arguments) {
    return Term.strict(
        typed(arguments),
        ValueType.STRING,
        (in, out) -> {
          Flat texts = in[0];
          byte[] bytes = texts.bytes;
          Flat unwanted = in.length > 1 ? in[1] : null;
          out.bytes = bytes;
          for (int row = 0, count = out.size(); row < count; row++) {
            int from = texts.starts[row];
            int to = texts.ends[row];
            while (from < to
                && isUnwanted(bytes, from, advance(bytes, from, to, 1), unwanted, row)) {
              from = advance(bytes, from, to, 1);
            }
            while (from < to) {
              int last = to - 1;
              while (last > from && (bytes[last] & 0xC0) == 0x80) {
                last--;
              }
              if (!isUnwanted(bytes, last, to, unwanted, row)) {
                break;
              }
              to = last;
            }
            out.starts[row] = from;
            out.ends[row] = to;
          }
        });
  }

  /** Whether a code point is among some or, if none are given, a space. */
  private static boolean isUnwanted(
      byte[] bytes, int from, int to, @Nullable Flat unwanted, int row) {
    if (unwanted == null) {
      return bytes[from] == ' '
          || (bytes[from] < 0
              && Character.getType(new String(bytes, from, to - from, UTF_8).codePointAt(0))
                  == Character.SPACE_SEPARATOR);
    }
    for (int at = unwanted.starts[row]; at + to - from <= unwanted.ends[row]; at++) {
      if (Arrays.equals(bytes, from, to, unwanted.bytes, at, at + to - from)) {
        return true;
      }
    }
    return false;
  }

  /** A negative start counts from the end, and a negative length goes backwards. */
  static Term substring(List<Term> arguments) {
    return Term.strict(
        typed(arguments, 1, 2),
        ValueType.STRING,
        (in, out) -> {
          Flat texts = in[0];
          byte[] bytes = texts.bytes;
          out.bytes = bytes;
          for (int row = 0, rows = out.size(); row < rows; row++) {
            int end = texts.ends[row];
            long offset = clamp(in[1].longs[row]);
            long count = in.length > 2 ? clamp(in[2].longs[row]) : 1L << Integer.SIZE;
            long start = offset < 0 ? length(bytes, texts.starts[row], end) + offset : offset - 1;
            long from = Math.max(0, Math.min(start, start + count));
            out.starts[row] = advance(bytes, texts.starts[row], end, from);
            out.ends[row] =
                advance(bytes, out.starts[row], end, Math.max(start, start + count) - from);
          }
        });
  }

  private static long clamp(long number) {
    return Math.max(-Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, number));
  }

  static Term replace(List<Term> arguments) {
    return call(
        arguments,
        (in, row) -> {
          String text = string(in[0], row);
          String old = string(in[1], row);
          String fresh = string(in[2], row);
          if (old.isEmpty()) {
            return text;
          }
          List<String> parts = split(text, old);
          requireShort(text.length() + (parts.size() - 1L) * (fresh.length() - old.length()));
          return String.join(fresh, parts);
        });
  }

  private static List<String> split(String text, String separator) {
    if (separator.isEmpty()) {
      return text.codePoints().mapToObj(Character::toString).toList();
    }
    List<String> parts = new ArrayList<>();
    int from = 0;
    for (int at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, from)) {
      parts.add(text.substring(from, at));
      from = at + separator.length();
    }
    parts.add(text.substring(from));
    return parts;
  }

  static Term contains(List<Term> arguments) {
    return Term.byRow(
        typed(arguments),
        ValueType.BOOLEAN,
        (in, row, out) -> out.longs[row] = string(in[0], row).contains(string(in[1], row)) ? 1 : 0);
  }

  static Term similarity(List<Term> arguments) {
    Trigrams first = new Trigrams();
    Trigrams second = new Trigrams();
    ByteSlice text = new ByteSlice();
    return Term.byRow(
        typed(arguments),
        ValueType.DOUBLE,
        (in, row, out) ->
            out.longs[row] =
                Double.doubleToRawLongBits(
                    first.of(in[0].get(row, text)).similarityTo(second.of(in[1].get(row, text)))));
  }

  static Term splitPart(List<Term> arguments) {
    return Term.byRow(
        typed(arguments, 2),
        ValueType.STRING,
        (in, row, out) -> {
          List<String> parts = split(string(in[0], row), string(in[1], row));
          long wanted = in[2].longs[row];
          long index = wanted < 0 ? parts.size() + wanted : wanted - 1;
          set(out, row, index >= 0 && index < parts.size() ? parts.get((int) index) : "");
        });
  }

  static Term padLeft(List<Term> arguments) {
    return Term.byRow(
        typed(arguments, 1),
        ValueType.STRING,
        (in, row, out) -> {
          Flat text = in[0];
          Flat padding = in[2];
          long wanted = Math.max(0, in[1].longs[row]);
          requireShort(wanted);
          long missing = wanted - length(text.bytes, text.starts[row], text.ends[row]);
          int each = length(padding.bytes, padding.starts[row], padding.ends[row]);
          if (missing > 0 && each == 0) {
            throw new ValueFault(
                Display.quote(string(text, row)) + " cannot be padded with empty text");
          }
          ByteBuilder padded = out.start(row);
          for (; missing > 0; missing -= each) {
            addFirst(padding, row, missing, padded);
          }
          addFirst(text, row, wanted, padded);
          out.end(row);
        });
  }

  private static void addFirst(Flat texts, int row, long points, ByteBuilder out) {
    out.add(
        texts.bytes,
        texts.starts[row],
        advance(texts.bytes, texts.starts[row], texts.ends[row], points));
  }
}
