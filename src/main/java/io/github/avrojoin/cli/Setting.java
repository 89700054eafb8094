package io.github.avrojoin.cli;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.words.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An option, defined once for the command line and for job files.
 *
 * @param <T> the part of the request that it changes
 * @param label what its value is called in the help; empty for a flag
 */
record Setting<T>(
    String name, Shape shape, String label, String help, BiFunction<T, List<String>, T> change) {
  /** What values an option takes. */
  enum Shape {
    FLAG,
    ONE,
    /** One path, which a job file gives relative to itself. */
    PATH,
    /** Given once for each value. */
    REPEATED,
    /** Values between commas. */
    LIST
  }

  /**
   * A comma separates unless it follows a backslash or stands within brackets, as in decimal(12,2).
   */
  private static final Pattern COMMA = Pattern.compile("(?<!\\\\),(?![^()]*\\))");

  static <T> Setting<T> flag(String name, String help, UnaryOperator<T> change) {
    return new Setting<>(name, Shape.FLAG, "", help, (request, none) -> change.apply(request));
  }

  static <T> Setting<T> one(
      String name, String label, String help, BiFunction<T, String, T> change) {
    return new Setting<>(
        name, Shape.ONE, label, help, (request, values) -> change.apply(request, values.get(0)));
  }

  static <T> Setting<T> path(
      String name, String label, String help, BiFunction<T, String, T> change) {
    return new Setting<>(
        name, Shape.PATH, label, help, (request, values) -> change.apply(request, values.get(0)));
  }

  static <T, E extends Enum<E>> Setting<T> choice(
      String name, Class<E> type, String help, BiFunction<T, E, T> change) {
    return one(
        name,
        Stream.of(type.getEnumConstants()).map(Words::of).collect(joining("|")),
        help,
        (request, typed) -> change.apply(request, Values.constant(name, type, typed)));
  }

  /** An option whose values apply one after another. */
  static <T> Setting<T> each(
      String name, Shape shape, String label, String help, BiFunction<T, String, T> change) {
    return new Setting<>(
        name,
        shape,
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

  boolean takesSeveral() {
    return shape == Shape.LIST || shape == Shape.REPEATED;
  }

  /** The values in what was typed for the option once. */
  List<String> values(String typed) {
    return shape == Shape.LIST
        ? Stream.of(COMMA.split(typed, -1)).map(item -> item.strip().replace("\\,", ",")).toList()
        : List.of(typed);
  }

  /** Applies the options that {@code given} has values for. */
  static <T> T apply(
      T request, List<Setting<T>> settings, Function<Setting<T>, Optional<List<String>>> given) {
    T changed = request;
    for (Setting<T> setting : settings) {
      Optional<List<String>> values = given.apply(setting);
      try {
        changed = values.isPresent() ? setting.change.apply(changed, values.get()) : changed;
      } catch (InvalidRequestException e) {
        throw e.within(setting.name);
      }
    }
    return changed;
  }
}
