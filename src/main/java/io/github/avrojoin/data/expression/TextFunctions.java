package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The functions of text, which count in code points from 1. Any other single value stands for its
 * text.
 */
final class TextFunctions {
  private TextFunctions() {}

  static Term of(Term text, UnaryOperator<String> change) {
    return Casts.asText(text).map(ValueType.STRING, value -> change.apply((String) value));
  }

  /** Each code point alone, as DuckDB changes case. */
  static String eachCodePoint(String text, IntUnaryOperator change) {
    StringBuilder changed = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      changed.appendCodePoint(change.applyAsInt(text.codePointAt(at)));
    }
    return changed.toString();
  }

  /** That of an array or a map is its size. */
  static Term length(Term text) {
    if (text.type().kind() == Kind.ARRAY || text.type().kind() == Kind.MAP) {
      return NestedValues.size(text);
    }
    return Casts.asText(text).map(ValueType.LONG, value -> (long) length((String) value));
  }

  private static int length(String text) {
    return text.codePointCount(0, text.length());
  }

  static Term concatenate(List<Term> parts) {
    return call(
        parts,
        "",
        values -> {
          StringBuilder text = new StringBuilder();
          for (Object value : values) {
            requireShort((long) text.length() + ((String) value).length());
            text.append(value);
          }
          return text.toString();
        });
  }

  /**
   * A function whose arguments are text, but where {@code signature} has a # for a whole number.
   */
  private static Term call(
      List<Term> arguments, String signature, Function<Object[], Object> function) {
    return Term.strict(
        IntStream.range(0, arguments.size())
            .mapToObj(
                i ->
                    signature.startsWith("#", i)
                        ? Casts.asWhole(arguments.get(i))
                        : Casts.asText(arguments.get(i)))
            .toList(),
        ValueType.STRING,
        function);
  }

  static void requireShort(long characters) {
    if (characters > Limits.TEXT_ROW_BYTES) {
      throw new ValueFault(
          "the text would be longer than the limit of "
              + Display.count(Limits.TEXT_ROW_BYTES, "character"));
    }
  }

  static Term trim(List<Term> arguments) {
    return call(
        arguments,
        "",
        values -> {
          String text = (String) values[0];
          IntPredicate unwanted =
              values.length > 1
                  ? point -> ((String) values[1]).indexOf(point) >= 0
                  : point -> Character.getType(point) == Character.SPACE_SEPARATOR;
          int from = 0;
          int to = text.length();
          while (from < to && unwanted.test(text.codePointAt(from))) {
            from = text.offsetByCodePoints(from, 1);
          }
          while (from < to && unwanted.test(text.codePointBefore(to))) {
            to = text.offsetByCodePoints(to, -1);
          }
          return text.substring(from, to);
        });
  }

  /** A negative start counts from the end, and a negative length goes backwards. */
  static Term substring(List<Term> arguments) {
    return call(
        arguments,
        "t##",
        values -> {
          String text = (String) values[0];
          long size = length(text);
          long offset = clamp((Long) values[1]);
          long count = values.length > 2 ? clamp((Long) values[2]) : 1L << Integer.SIZE;
          long start = offset < 0 ? size + offset : offset - 1;
          long from = Math.max(0, Math.min(size, Math.min(start, start + count)));
          long to = Math.max(0, Math.min(size, Math.max(start, start + count)));
          return text.substring(
              text.offsetByCodePoints(0, (int) from), text.offsetByCodePoints(0, (int) to));
        });
  }

  private static long clamp(long number) {
    return Math.max(-Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, number));
  }

  static Term replace(List<Term> arguments) {
    return call(
        arguments,
        "",
        values -> {
          String text = (String) values[0];
          String old = (String) values[1];
          String fresh = (String) values[2];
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

  static Term splitPart(List<Term> arguments) {
    return call(
        arguments,
        "tt#",
        values -> {
          List<String> parts = split((String) values[0], (String) values[1]);
          long index =
              (Long) values[2] < 0 ? parts.size() + (Long) values[2] : (Long) values[2] - 1;
          return index >= 0 && index < parts.size() ? parts.get((int) index) : "";
        });
  }

  static Term padLeft(List<Term> arguments) {
    return call(
        arguments,
        "t#t",
        values -> {
          String text = (String) values[0];
          long wanted = Math.max(0, (Long) values[1]);
          String padding = (String) values[2];
          requireShort(wanted);
          int missing = (int) wanted - length(text);
          if (missing <= 0) {
            return text.substring(0, text.offsetByCodePoints(0, (int) wanted));
          }
          if (padding.isEmpty()) {
            throw new ValueFault(Display.quote(text) + " cannot be padded with empty text");
          }
          String ample = padding.repeat(missing / length(padding) + 1);
          return ample.substring(0, ample.offsetByCodePoints(0, missing)) + text;
        });
  }
}
