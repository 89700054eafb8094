package io.github.avrojoin.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs avrojoin beside its peers on the same files. {@code tools/bench} starts it. */
public final class Bench {
  private Bench() {}

  public static void main(String[] args) throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(Child::shutDown));
    Options options;
    List<Row> rows;
    try {
      options = Options.parse(args);
      rows = options.choose(Catalog.rows(options.scale()));
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage() + " See tools/bench --help and --list.");
      System.exit(2);
      return;
    }
    switch (options.action()) {
      case HELP -> System.out.print(Options.USAGE);
      case LIST -> rows.forEach(Bench::list);
      case PRINT -> printCommands(measurements(rows, options));
      case RUN -> System.exit(run(rows, options).anyFailed() ? 1 : 0);
    }
  }

  private static void list(Row row) {
    System.out.printf("%-9s %-24s %s%n", row.group(), row.name(), row.work());
  }

  /**
   * Each measurement once, however many rows need it. Those of one data set and engine follow each
   * other, since the closest comparisons are among them and a machine's speed drifts.
   */
  private static List<Measurement> measurements(List<Row> rows, Options options) {
    Map<String, Measurement> byName = new LinkedHashMap<>();
    rows.stream()
        .flatMap(Row::measurements)
        .filter(measurement -> options.engines().contains(measurement.engine()))
        .forEach(measurement -> byName.putIfAbsent(measurement.name(), measurement));
    return byName.values().stream()
        .sorted(
            Comparator.comparing(Measurement::dataSet)
                .thenComparing(Measurement::engine)
                .thenComparing(Measurement::variant))
        .toList();
  }

  private static void printCommands(List<Measurement> measurements) throws IOException {
    for (Measurement measurement : measurements) {
      measurement.makeInputs();
      System.out.printf(
          "# %s%n%s && %s%n%s%n",
          measurement.name(),
          Command.of("rm", "-rf", Layout.SCRATCH).forShell(),
          Command.of("mkdir", Layout.SCRATCH).forShell(),
          measurement.command().forShell());
    }
  }

  private static Rounds run(List<Row> rows, Options options) throws IOException {
    var rounds = new Rounds(options.repeatUnder());
    List<Measurement> measurements = measurements(rows, options);
    rounds.prepare(measurements);
    String table = "";
    for (int round = 1; round <= options.runs(); round++) {
      rounds.run(measurements, round, options.runs());
      // After every round, since all of them take an hour or more and may be interrupted.
      table =
          save(rows.stream().map(row -> Result.of(row, rounds)).toList(), options.scale(), round);
    }
    System.out.print(table);
    return rounds;
  }

  /** Writes the table and the charts, and returns the table. */
  private static String save(List<Result> results, double scale, int runs) throws IOException {
    String table = MarkdownTable.render(results, scale, runs);
    Files.writeString(Layout.TARGET.resolve("results.md"), table);

    saveChart("speed.svg", SvgChart.render(results, Engine.DUCKDB, scale));
    saveChart("speed-spark.svg", SvgChart.render(results, Engine.SPARK, scale));
    return table;
  }

  private static void saveChart(String name, Optional<String> chart) throws IOException {
    Path chartFile = Layout.TARGET.resolve(name);
    if (chart.isPresent()) {
      Files.writeString(chartFile, chart.get());
    } else {
      // An earlier run's chart would pass for this one's.
      Files.deleteIfExists(chartFile);
    }
  }
}
