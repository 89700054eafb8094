package io.github.avrojoin.bench;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The command line. A wrong one is an {@link IllegalArgumentException}. */
record Options(
    Action action,
    double scale,
    int runs,
    double repeatUnder,
    Set<Engine> engines,
    List<String> names) {
  static final String USAGE =
      """
      Usage: tools/bench [OPTION...] [GROUP|ROW...]

      Runs the rows and groups named, or all, and writes target-bench/results.md and two charts:
      speed.svg against DuckDB and Polars, and speed-spark.svg.

        --scale S       TPC-H scale, by which every data set grows (default 1)
        --runs N        rounds to take the median of (default 3); 0 only makes the data
        --repeat-under SECONDS
                        after the first round, run only the commands that took less
        --only ENGINES  run only these, comma-separated: product, spark, duckdb, polars, deltalake, psql, limit, java
        --list          list the groups and their rows
        --print         make the rows' data and print their commands, to run by hand

      Needs Linux, GNU time and taskset, and micromamba to install DuckDB and Polars.
      The group figures has the rows that docs/performance.md shows, and headline four main ones.
      AVROJOIN names a launcher to use for tools/avrojoin.
      Data is kept in target-bench/data; delete it after changing how it is made or checked.
      Exit status: 1 if a command failed or its output was wrong, 2 for a wrong call, else 0.
      """;

  enum Action {
    RUN,
    LIST,
    PRINT,
    HELP
  }

  static Options parse(String[] args) {
    Action action = Action.RUN;
    double scale = 1;
    int runs = 3;
    double repeatUnder = Double.POSITIVE_INFINITY;
    Set<Engine> engines = EnumSet.allOf(Engine.class);
    List<String> names = new ArrayList<>();
    Deque<String> rest = new ArrayDeque<>(Arrays.asList(args));
    while (!rest.isEmpty()) {
      String word = rest.remove();
      switch (word) {
        case "--scale" ->
            scale =
                Double.parseDouble(
                    value(word, rest, "(?=.*[1-9])\\d*\\.?\\d+", "a number above 0"));
        case "--runs" -> runs = Integer.parseInt(value(word, rest, "\\d{1,4}", "a whole number"));
        case "--repeat-under" ->
            repeatUnder =
                Double.parseDouble(value(word, rest, "\\d*\\.?\\d+", "a number of seconds"));
        case "--only" -> engines = engines(value(word, rest, ".+", "an engine"));
        case "--list" -> action = Action.LIST;
        case "--print" -> action = Action.PRINT;
        case "--help", "-h" -> action = Action.HELP;
        default -> names.add(word);
      }
    }
    return new Options(action, scale, runs, repeatUnder, engines, List.copyOf(names));
  }

  /** The rows that were named, or all if none was. */
  List<Row> choose(List<Row> rows) {
    for (String name : names) {
      if (rows.stream().noneMatch(row -> row.answersTo(name))) {
        throw new IllegalArgumentException("No option, group or row is named " + name + ".");
      }
    }
    return rows.stream()
        .filter(row -> names.isEmpty() || names.stream().anyMatch(row::answersTo))
        .toList();
  }

  private static String value(String option, Deque<String> rest, String pattern, String wanted) {
    String value = rest.poll();
    if (value == null || !value.matches(pattern)) {
      throw new IllegalArgumentException(option + " needs " + wanted + ".");
    }
    return value;
  }

  private static Set<Engine> engines(String list) {
    Set<Engine> engines = EnumSet.noneOf(Engine.class);
    for (String name : list.split(",", -1)) {
      engines.add(
          Arrays.stream(Engine.values())
              .filter(engine -> engine.name().equalsIgnoreCase(name))
              .findFirst()
              .orElseThrow(() -> new IllegalArgumentException("No engine is named " + name + ".")));
    }
    return engines;
  }
}
