package io.github.avrojoin.common.problem;

import io.github.avrojoin.common.option.Option;
import io.github.avrojoin.common.option.OptionTable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a caller names options. */
public enum Terms {
  /** As the command line does, and a job file without the dashes. */
  FLAGS {
    @Override
    String word(String template) {
      return template;
    }
  },
  /** By the methods of the Java API. */
  METHODS {
    @Override
    String word(String template) {
      return !template.contains("-")
          ? template
          : FLAG.matcher(template.replaceAll(" \\(or --[a-z-]+\\)", ""))
              .replaceAll(
                  flag ->
                      Matcher.quoteReplacement(
                          method(flag.group(1), Objects.requireNonNullElse(flag.group(2), ""))));
    }
  };

  /** The setting by which the command line asks for its own terms, in the driver and in tasks. */
  public static final String PROPERTY = "avrojoin.terms";

  private static final Pattern FLAG =
      Pattern.compile("(?<![\\w-])(--[a-z][a-z-]*[a-z]|-o\\b|-D\\b)( [a-z-]+(?![\\w.=-]*=))?");
  private static final Map<String, String> NO_OPTIONS =
      Map.of(
          "-o",
          "Output.to",
          "--in-place",
          "Output.inPlace",
          "-D",
          "the setting",
          "--verbose",
          "Logging at the level INFO");

  /** The terms that these settings ask for. */
  public static Terms of(UnaryOperator<@Nullable String> settings) {
    return FLAGS.name().equals(settings.apply(PROPERTY)) ? FLAGS : METHODS;
  }

  /** The words of a template, with its options as this caller knows them. */
  abstract String word(String template);

  /** {@code next} is the word after the flag, with its space, which may be one of its choices. */
  private static String method(String flag, String next) {
    if (NO_OPTIONS.containsKey(flag)) {
      return NO_OPTIONS.get(flag) + next;
    }
    for (Map.Entry<Class<?>, List<? extends Option<?>>> owner : OptionTable.BY_CLASS) {
      for (Option<?> option : owner.getValue()) {
        if (flag.equals("--" + option.name())) {
          return owner.getKey().getSimpleName()
              + "."
              + option.method()
              + (option.choices().contains(next.strip())
                  ? "(" + next.strip().toUpperCase(Locale.ROOT).replace('-', '_') + ")"
                  : next);
        }
      }
    }
    String[] sided = flag.substring(2).split("-", 2);
    boolean hasSide = sided.length == 2 && sided[0].matches("left|right");
    for (Option<?> option : OptionTable.ONE_SIDED) {
      if (option.name().equals(hasSide ? sided[1] : flag.substring(2))) {
        return (hasSide ? "the " + sided[0] + " " : "") + "Table." + option.method() + next;
      }
    }
    if (hasSide) {
      return "the " + sided[0] + " " + method("--" + sided[1], next);
    }
    throw new IllegalArgumentException("no such option: " + flag);
  }
}
