package io.github.avrojoin.cli;

import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a job file's parameters into an expression, each as one value whatever it holds. */
final class SqlParameters {
  /** A leading zero makes a code, which is text. */
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  private SqlParameters() {}

  /** The first group of {@code parameter} is the name that {@code values} is asked for. */
  static String fill(String expression, Pattern parameter, UnaryOperator<String> values) {
    StringBuilder filled = new StringBuilder();
    Matcher use = parameter.matcher(expression);
    String openQuote = "";
    for (int at = 0; at < expression.length(); ) {
      if (use.region(at, expression.length()).lookingAt()) {
        String value = values.apply(use.group(1));
        filled.append(
            openQuote.isEmpty()
                ? " " + literal(value) + " "
                : value.replace(openQuote, openQuote + openQuote));
        at = use.end();
      } else {
        String next = expression.substring(at, ++at);
        openQuote =
            next.equals(openQuote)
                ? ""
                : openQuote.isEmpty() && "'\"`".contains(next) ? next : openQuote;
        filled.append(next);
      }
    }
    return filled.toString();
  }

  private static String literal(String value) {
    return !NUMBER.matcher(value).matches()
        ? "'" + value.replace("'", "''") + "'"
        : value.startsWith("-") ? "(" + value + ")" : value;
  }
}
