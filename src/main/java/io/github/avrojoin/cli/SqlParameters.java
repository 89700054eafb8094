package io.github.avrojoin.cli;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a job file's parameters into an expression, each as one value whatever it holds. */
final class SqlParameters {
  /** A leading zero makes a code, which is text. */
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  private static final Pattern QUOTED_OR_COMMENT =
      Pattern.compile("(?s)'[^']*+'|\"[^\"]*+\"|`[^`]*+`|(--[^\\n]*+|/\\*.*?\\*/)");
  private static final Pattern UNCLEAR_QUOTES =
      Pattern.compile("\\\\['\"]|\\$\\w*\\$|(?m)(^|\\s)#(?![>-])");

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

  /**
   * The same for a query on a database. Its comments are left as they are. Databases differ in what
   * a backslash, a hash or dollars do to quotes, so parameters do not go with those.
   */
  static String fillQuery(
      String query,
      Pattern parameter,
      UnaryOperator<String> values,
      Function<String, RuntimeException> fault) {
    UnaryOperator<String> checked =
        name -> {
          if (values.apply(name).contains("\\")) {
            throw fault.apply(
                "A parameter of a query cannot hold a backslash, as ${" + name + "} does.");
          }
          if (UNCLEAR_QUOTES.matcher(query).find()) {
            throw fault.apply(
                "A query with parameters cannot have \\', dollar quotes or a # comment, which hide"
                    + " where its texts end.");
          }
          return values.apply(name);
        };
    StringBuilder filled = new StringBuilder();
    int from = 0;
    for (Matcher found = QUOTED_OR_COMMENT.matcher(query); found.find(); ) {
      if (found.group(1) != null) {
        filled
            .append(fill(query.substring(from, found.start()), parameter, checked))
            .append(found.group());
        from = found.end();
      }
    }
    return filled + fill(query.substring(from), parameter, checked);
  }
}
