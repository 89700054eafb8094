package io.github.avrojoin.data.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.github.avrojoin.common.display.Display;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** {@code like} and regular expressions. Those are RE2's, as in DuckDB, and take linear time. */
final class Patterns {
  private static final int ANY_ONE = -1;
  private static final int ANY_RUN = -2;

  /** Counted repeats multiply as they nest, and each one is written out in memory. */
  private static final long MOST_REPEATS = 1000;

  private Patterns() {}

  static Term like(List<Term> arguments) {
    String escape =
        arguments.size() > 2
            ? Casts.asText(arguments.get(2)).requireConstant("The escape").toString()
            : "";
    if (escape.length() > 1) {
      throw new Mistake("The escape must be one character.");
    }
    return Casts.asText(arguments.get(0))
        .combine(
            Casts.asText(arguments.get(1))
                .map(ValueType.STRING, pattern -> wildcards((String) pattern, escape)),
            ValueType.BOOLEAN,
            (text, pattern) -> isLike((String) text, (int[]) pattern));
  }

  private static int[] wildcards(String pattern, String escape) {
    IntStream.Builder parts = IntStream.builder();
    boolean escaped = false;
    for (int point : pattern.codePoints().toArray()) {
      if (escaped || escape.indexOf(point) < 0) {
        parts.add(escaped ? point : point == '%' ? ANY_RUN : point == '_' ? ANY_ONE : point);
      }
      escaped = !escaped && escape.indexOf(point) >= 0;
    }
    if (escaped) {
      throw new ValueFault("the pattern " + Display.quote(pattern) + " ends in its escape");
    }
    return parts.build().toArray();
  }

  /** After a mismatch, only the latest % takes one more character. */
  private static boolean isLike(String text, int[] pattern) {
    int part = 0;
    int afterRun = -1;
    int runEnd = 0;
    for (int at = 0; at < text.length() || part < pattern.length; ) {
      if (part < pattern.length && pattern[part] == ANY_RUN) {
        afterRun = ++part;
        runEnd = at;
      } else if (at < text.length()
          && part < pattern.length
          && (pattern[part] == ANY_ONE || pattern[part] == text.codePointAt(at))) {
        at += Character.charCount(text.codePointAt(at));
        part++;
      } else if (afterRun >= 0 && runEnd < text.length()) {
        runEnd += Character.charCount(text.codePointAt(runEnd));
        at = runEnd;
        part = afterRun;
      } else {
        return false;
      }
    }
    return true;
  }

  static Term extract(List<Term> arguments) {
    Pattern pattern = compile(arguments.get(1), "");
    long group =
        arguments.size() > 2
            ? (Long) Casts.asWhole(arguments.get(2)).requireConstant("The group")
            : 0;
    requireGroup(pattern, group);
    return TextFunctions.of(
        arguments.get(0),
        text -> {
          Matcher match = pattern.matcher(text);
          return match.find() ? Objects.requireNonNullElse(match.group((int) group), "") : "";
        });
  }

  static Term replace(List<Term> arguments) {
    String flags =
        arguments.size() > 3
            ? Casts.asText(arguments.get(3)).requireConstant("The flags").toString()
            : "";
    if (!flags.matches("[gis]*")) {
      throw new Mistake(
          "The flags are g for every match, i for either case, and s for a dot that takes line"
              + " breaks.");
    }
    Pattern pattern = compile(arguments.get(1), flags);
    return Casts.asText(arguments.get(0))
        .combine(
            Casts.asText(arguments.get(2)),
            ValueType.STRING,
            (text, replacement) ->
                replace((String) text, pattern, (String) replacement, flags.contains("g")));
  }

  private static String replace(String text, Pattern pattern, String replacement, boolean all) {
    StringBuilder changed = new StringBuilder();
    Matcher match = pattern.matcher(text);
    int end = -1;
    while ((all || end < 0) && match.find()) {
      // RE2 takes no empty match right after another, nor one within a character.
      int at = match.start();
      if (match.end() > end && !(at < text.length() && Character.isLowSurrogate(text.charAt(at)))) {
        changed.append(text, Math.max(0, end), at);
        addReplacement(replacement, match, changed);
        TextFunctions.requireShort(changed.length());
        end = match.end();
      }
    }
    return changed.append(text, Math.max(0, end), text.length()).toString();
  }

  private static void addReplacement(String replacement, Matcher match, StringBuilder out) {
    for (int i = 0; i < replacement.length(); i++) {
      if (replacement.charAt(i) != '\\') {
        out.append(replacement.charAt(i));
        continue;
      }
      int escaped = ++i < replacement.length() ? replacement.charAt(i) : 0;
      if (escaped == '\\') {
        out.append('\\');
      } else if (escaped >= '0' && escaped <= '0' + Math.min(9, match.groupCount())) {
        out.append(Objects.requireNonNullElse(match.group(escaped - '0'), ""));
      } else {
        throw new ValueFault(
            "in "
                + Display.quote(replacement)
                + ", a backslash must stand before another or before the number of a group");
      }
    }
  }

  private static void requireGroup(Pattern pattern, long group) {
    if (group < 0 || group > pattern.groupCount()) {
      throw new Mistake("The pattern has no group " + group + ".");
    }
  }

  private static Pattern compile(Term argument, String flags) {
    String pattern = Casts.asText(argument).requireConstant("The pattern").toString();
    long repeats = 1;
    for (Matcher count = Pattern.compile("\\)\\{(?:\\d*,)?(\\d{1,4}),?\\}").matcher(pattern);
        count.find(); ) {
      repeats *= Math.max(1, Long.parseLong(count.group(1)));
      if (repeats > MOST_REPEATS) {
        throw new Mistake(
            "The pattern repeats its groups more than the limit of "
                + Display.count(MOST_REPEATS, "time")
                + ".");
      }
    }
    try {
      return Pattern.compile(
          pattern,
          (flags.contains("i") ? Pattern.CASE_INSENSITIVE : 0)
              | (flags.contains("s") ? Pattern.DOTALL : 0));
    } catch (PatternSyntaxException e) {
      throw new Mistake("This is no pattern of RE2: " + e.getDescription() + ".");
    }
  }
}
