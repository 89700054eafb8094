package io.github.avrojoin.common.option;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.spec.InvalidRequestException;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An option. Its name is the flag after {@code --}, and the key in a job file.
 *
 * @param <T> the part of the request that it changes
 * @param label what its value is called in the help; empty for a flag
 * @param change calls the API with the values that were given
 * @param method the name of what it calls, for the API's messages
 * @param addsUp whether the values for one table add to those for both, and do not replace them
 * @param textValue reads it back from a request, if only text can use it
 */
public record Option<T>(
    String name,
    Kind kind,
    String label,
    String help,
    BiFunction<T, List<String>, T> change,
    String method,
    boolean addsUp,
    @Nullable Function<T, Object> textValue) {

  /** What values an option takes. */
  public enum Kind {
    FLAG,
    ONE,
    /** One path, which a job file gives relative to itself. */
    PATH,
    /** The same, on this machine whatever the default file system is. */
    LOCAL_PATH,
    /** A local file that the request is read from, and which no output may replace. */
    SOURCE_FILE,
    /** Given once for each value. */
    REPEATED,
    /** SQL, given once for each value. A job file's parameter is one value in it. */
    EXPRESSION,
    /** One query in the SQL of a database, in which a parameter is one value too. */
    QUERY,
    /** Values between commas. */
    LIST
  }

  /**
   * A comma separates unless it follows a backslash or stands within brackets, as in decimal(12,2).
   */
  private static final Pattern COMMA = Pattern.compile("(?<!\\\\),(?![^()]*\\))");

  /** Unless it is {@link #calling} another, {@code skip-footer} calls {@code withSkipFooter}. */
  static <T> Option<T> of(
      String name, Kind kind, String label, String help, BiFunction<T, List<String>, T> change) {
    StringBuilder method = new StringBuilder("with");
    for (String word : name.split("-", -1)) {
      method.append(Character.toUpperCase(word.charAt(0))).append(word, 1, word.length());
    }
    return new Option<>(name, kind, label, help, change, method.toString(), false, null);
  }

  static <T> Option<T> flag(String name, String help, UnaryOperator<T> change) {
    return of(name, Kind.FLAG, "", help, (request, none) -> change.apply(request));
  }

  static <T> Option<T> one(
      String name, String label, String help, BiFunction<T, String, T> change) {
    return path(name, Kind.ONE, label, help, change);
  }

  static <T> Option<T> path(
      String name, Kind kind, String label, String help, BiFunction<T, String, T> change) {
    return of(name, kind, label, help, (request, values) -> change.apply(request, values.get(0)));
  }

  static <T, E extends Enum<E>> Option<T> choice(
      String name, Class<E> type, String help, BiFunction<T, E, T> change) {
    return one(
        name,
        Stream.of(type.getEnumConstants()).map(Display::of).collect(joining("|")),
        help,
        (request, typed) -> change.apply(request, OptionValues.constant(name, type, typed)));
  }

  /** An option whose values apply one after another. */
  static <T> Option<T> each(
      String name, Kind kind, String label, String help, BiFunction<T, String, T> change) {
    return of(
        name,
        kind,
        label,
        help,
        (request, values) -> {
          T changed = request;
          for (String value : values) {
            changed = change.apply(changed, value);
          }
          return changed;
        });
  }

  Option<T> calling(String otherMethod) {
    return new Option<>(name, kind, label, help, change, otherMethod, addsUp, textValue);
  }

  Option<T> addingUp() {
    return new Option<>(name, kind, label, help, change, method, true, textValue);
  }

  /** {@code value} is false or empty where the option is not set. */
  Option<T> forText(Function<T, Object> value) {
    return new Option<>(name, kind, label, help, change, method, addsUp, value);
  }

  /** Its value in a request, if it is set and only text can use it. */
  public Optional<Object> textValueIn(T request) {
    return Optional.ofNullable(textValue)
        .map(value -> value.apply(request))
        .filter(value -> !List.of(false, Optional.empty(), List.of()).contains(value));
  }

  /** The words that its value is one of; none if it can be anything. */
  public List<String> choices() {
    return label.matches("[a-z0-9-]+(\\|[a-z0-9-]+)+")
        ? List.of(label.split("\\|", -1))
        : List.of();
  }

  public boolean takesSeveral() {
    return kind == Kind.LIST || kind == Kind.REPEATED || kind == Kind.EXPRESSION;
  }

  /** The values in what was typed for the option once. */
  public List<String> values(String typed) {
    return kind == Kind.LIST
        ? Stream.of(COMMA.split(typed, -1)).map(item -> item.strip().replace("\\,", ",")).toList()
        : List.of(typed);
  }

  /** Applies the options that {@code given} has values for. */
  public static <T> T apply(
      T request, List<Option<T>> options, Function<Option<T>, Optional<List<String>>> given) {
    T changed = request;
    for (Option<T> option : options) {
      Optional<List<String>> values = given.apply(option);
      try {
        changed = values.isPresent() ? option.change.apply(changed, values.get()) : changed;
      } catch (InvalidRequestException e) {
        throw e.within(option.name);
      }
    }
    return changed;
  }
}
