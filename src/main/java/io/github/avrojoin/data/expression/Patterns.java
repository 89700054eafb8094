package io.github.avrojoin.data.expression;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.github.avrojoin.common.display.Display;
import java.util.List;
import java.util.Objects;

/** {@code like} and regular expressions. Those are RE2's, as in DuckDB, and take linear time. */
final class Patterns {

  /** Counted repeats multiply as they nest, and each one is written out in memory. */
  private static final long MOST_REPEATS = 1000;

  private Patterns() {}

  static Term extract(List<Term> arguments) {
    Pattern pattern = compile(arguments.get(1), "");
    long group = arguments.size() > 2 ? arguments.get(2).requireWhole("The group") : 0;
    requireGroup(pattern, group);
    return TextFunctions.call(
        arguments.subList(0, 1),
        (in, row) -> {
          Matcher match = pattern.matcher(TextFunctions.string(in[0], row));
          return match.find() ? Objects.requireNonNullElse(match.group((int) group), "") : "";
        });
  }

  static Term replace(List<Term> arguments) {
    String flags = arguments.size() > 3 ? arguments.get(3).requireText("The flags") : "";
    if (!flags.matches("[gis]*")) {
      throw new Mistake(
          "The flags are g for every match, i for either case, and s for a dot that takes line"
              + " breaks.");
    }
    Pattern pattern = compile(arguments.get(1), flags);
    return TextFunctions.call(
        List.of(arguments.get(0), arguments.get(2)),
        (in, row) ->
            replace(
                TextFunctions.string(in[0], row),
                pattern,
                TextFunctions.string(in[1], row),
                flags.contains("g")));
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
    String pattern = argument.requireText("The pattern");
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
