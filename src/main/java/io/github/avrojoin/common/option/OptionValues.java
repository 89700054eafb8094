package io.github.avrojoin.common.option;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.spec.Bounds;
import io.github.avrojoin.spec.ColumnPair;
import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.spec.NamedExpression;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Paths;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/** Reads the values of options. */
public final class OptionValues {
  private static final Pattern EQUALS = Pattern.compile("(?<!\\\\)=");
  private static final Pattern ESCAPE =
      Pattern.compile("\\\\(t|[0-3][0-7]{2}|x\\p{XDigit}{2}|u\\p{XDigit}{4})");

  private static final Pattern NAMED =
      Pattern.compile("(?s)\\s*+(?:\"((?:[^\"]|\"\")++)\"\\s*|([^=(]*[^=(<>!]))=(?!=)(.*)");

  private OptionValues() {}

  /** The two halves of {@code NAME=EXPR}. */
  static NamedExpression named(String option, String typed) {
    Matcher named = NAMED.matcher(typed);
    if (!named.matches()) {
      throw new InvalidRequestException(
          "--"
              + option
              + " needs NAME=EXPRESSION, such as 'total="
              + (option.equals("agg") ? "sum(amount)" : "qty * price")
              + "', not "
              + Display.quote(typed)
              + ". An unusual name stands in double quotes.");
    }
    return new NamedExpression(
        named.group(1) != null ? named.group(1).replace("\"\"", "\"") : named.group(2).strip(),
        named.group(3).strip());
  }

  public static String brackets(Bounds bounds) {
    return switch (bounds) {
      case CLOSED_OPEN -> "[)";
      case CLOSED -> "[]";
      case OPEN_CLOSED -> "(]";
      case OPEN -> "()";
    };
  }

  static Bounds bounds(String typed) {
    return Stream.of(Bounds.values())
        .filter(bounds -> brackets(bounds).equals(typed))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidRequestException(
                    "--bounds is one of [) [] (] (), not " + Display.quote(typed) + "."));
  }

  /**
   * Both halves of {@code a=b}, or the one name twice. A backslash keeps an equals sign within a
   * name.
   */
  static ColumnPair pair(String typed) {
    List<String> halves =
        Stream.of(EQUALS.split(typed, 2)).map(half -> half.strip().replace("\\=", "=")).toList();
    return new ColumnPair(halves.get(0), halves.get(halves.size() - 1));
  }

  /** Keys as {@code --on} takes them. */
  public static String typed(List<ColumnPair> keys) {
    return keys.stream()
        .map(
            key ->
                Stream.of(key.left(), key.right())
                    .distinct()
                    .map(name -> name.replace("=", "\\=").replace(",", "\\,"))
                    .collect(Collectors.joining("=")))
        .collect(Collectors.joining(","));
  }

  static boolean isPair(String typed) {
    return EQUALS.matcher(typed).find();
  }

  /** The text with {@code \t}, {@code \001} and the like turned into their characters. */
  static String unescaped(String typed) {
    return ESCAPE
        .matcher(typed)
        .replaceAll(
            escape -> {
              String code = escape.group(1);
              int character =
                  code.equals("t")
                      ? '\t'
                      : Character.isDigit(code.charAt(0))
                          ? Integer.parseInt(code, 8)
                          : Integer.parseInt(code.substring(1), 16);
              return Matcher.quoteReplacement(Character.toString(character));
            });
  }

  static long number(String option, String typed, long least, long most) {
    if (!typed.matches("-?\\d{1,19}")
        || new BigInteger(typed).abs().compareTo(BigInteger.valueOf(most)) > 0) {
      throw new InvalidRequestException(
          "--"
              + option
              + " needs a whole number up to "
              + Display.number(most)
              + ", not "
              + Display.quote(typed)
              + ".");
    }
    if (Long.parseLong(typed) < least) {
      throw new InvalidRequestException(
          "--" + option + " must be at least " + least + ", not " + Long.parseLong(typed) + ".");
    }
    return Long.parseLong(typed);
  }

  static Charset charset(String typed) {
    try {
      return Charset.forName(typed);
    } catch (IllegalArgumentException e) {
      throw new InvalidRequestException(
          "--encoding "
              + Display.quote(typed)
              + " is not known. Common ones are UTF-8, UTF-16LE, windows-1252, ISO-8859-1, GBK and"
              + " Shift_JIS.",
          e);
    }
  }

  /** The text of a local file, without a byte order mark. */
  public static String text(String file) {
    try {
      return Files.readString(Paths.get(file)).replaceFirst("^\uFEFF", "");
    } catch (IOException e) {
      String why =
          e instanceof NoSuchFileException
              ? "there is no such local file"
              : e instanceof CharacterCodingException ? "it is not UTF-8 text" : e.toString();
      throw new InvalidRequestException("Cannot read " + file + ": " + why + ".", e);
    }
  }

  static Schema schema(String file) {
    String json = text(file);
    try {
      return new Schema.Parser().parse(json);
    } catch (StackOverflowError e) {
      throw new InvalidRequestException(file + " is nested too deeply to be read as a schema.");
    } catch (RuntimeException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new InvalidRequestException(
          file
              + " is not an Avro schema: "
              + String.valueOf(cause.getMessage()).replaceAll("\\s*\n\\s*", " "),
          e);
    }
  }

  static <E extends Enum<E>> E constant(String option, Class<E> type, String typed) {
    List<String> names = Stream.of(type.getEnumConstants()).map(Display::of).toList();
    int found = names.indexOf(typed.toLowerCase(Locale.ROOT).replace('_', '-'));
    if (found < 0) {
      throw new InvalidRequestException(
          "--"
              + option
              + " is one of "
              + String.join(", ", names)
              + ", not "
              + Display.quote(typed)
              + "."
              + Suggestions.didYouMean(typed, names));
    }
    return type.getEnumConstants()[found];
  }
}
