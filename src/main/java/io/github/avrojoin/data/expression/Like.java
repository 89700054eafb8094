package io.github.avrojoin.data.expression;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.Flat;
import java.util.List;
import java.util.stream.IntStream;

/** Matches the bytes of text against patterns of {@code like}. */
final class Like {
  private static final int ANY_ONE = 256;
  private static final int ANY_RUN = 257;

  private Like() {}

  static Term of(List<Term> arguments) {
    String escape = arguments.size() > 2 ? arguments.get(2).requireText("The escape") : "";
    if (escape.length() > 1) {
      throw new Mistake("The escape must be one character.");
    }
    Term text = Casts.asText(arguments.get(0));
    Term pattern = Casts.asText(arguments.get(1));
    int[] fixed =
        pattern
            .constantValue()
            .map(value -> wildcards(TextFunctions.string(value, 0), escape))
            .orElse(null);
    return Term.strict(
        List.of(text, pattern),
        ValueType.BOOLEAN,
        (in, out) -> {
          Flat texts = in[0];
          for (int row = 0, count = out.size(); row < count; row++) {
            if (!out.nulls[row]) {
              out.longs[row] =
                  matches(
                          texts.bytes,
                          texts.starts[row],
                          texts.ends[row],
                          fixed != null
                              ? fixed
                              : wildcards(TextFunctions.string(in[1], row), escape))
                      ? 1
                      : 0;
            }
          }
        });
  }

  /** The pattern's bytes, among which its wildcards stand. */
  private static int[] wildcards(String pattern, String escape) {
    IntStream.Builder parts = IntStream.builder();
    boolean escaped = false;
    for (int point : pattern.codePoints().toArray()) {
      boolean escapes = !escaped && escape.indexOf(point) >= 0;
      if (!escapes) {
        for (byte part : Character.toString(point).getBytes(UTF_8)) {
          parts.add(escaped ? part : point == '%' ? ANY_RUN : point == '_' ? ANY_ONE : part);
        }
      }
      escaped = escapes;
    }
    if (escaped) {
      throw new ValueFault("the pattern " + Display.quote(pattern) + " ends in its escape");
    }
    return parts.build().toArray();
  }

  /** After a mismatch, only the latest % takes one more character. */
  private static boolean matches(byte[] text, int from, int to, int[] pattern) {
    int part = 0;
    int afterRun = -1;
    int runEnd = from;
    for (int at = from; at < to || part < pattern.length; ) {
      if (part < pattern.length && pattern[part] == ANY_RUN) {
        afterRun = ++part;
        runEnd = at;
        if (part == pattern.length) {
          return true;
        }
      } else if (at < to
          && part < pattern.length
          && (pattern[part] == text[at] || pattern[part] == ANY_ONE)) {
        at = pattern[part++] == ANY_ONE ? TextFunctions.advance(text, at, to, 1) : at + 1;
      } else if (afterRun >= 0 && runEnd < to) {
        runEnd = TextFunctions.advance(text, runEnd, to, 1);
        at = runEnd;
        part = afterRun;
      } else {
        return false;
      }
    }
    return true;
  }
}
