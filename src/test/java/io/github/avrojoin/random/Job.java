package io.github.avrojoin.random;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One call as it is made up, and what DuckDB says of it. */
final class Job {
  final Dice dice;
  final Sandbox box;
  private final DuckDb duckDb;

  /** The command and its tables. */
  final List<String> words = new ArrayList<>();

  final Options options = new Options();
  private final Map<String, Long> counts = new TreeMap<>();
  private final List<String> log = new ArrayList<>();
  private long inputBytes;
  private int inputRows;
  private int stages;

  /** The format of the first table, if the job is to replace that table. */
  private Optional<Format> inPlace = Optional.empty();

  Job(long seed, Sandbox box, DuckDb duckDb) {
    this.dice = new Dice(seed);
    this.box = box;
    this.duckDb = duckDb;
  }

  /**
   * The rows that a job must write, and what is done to both them and its own before they are
   * compared.
   */
  record Expected(String sql, boolean ordered, UnaryOperator<List<Object>> reading) {
    Expected(String sql, boolean ordered) {
      this(sql, ordered, row -> row);
    }
  }

  Inputs.Input write(Table table) throws IOException, SQLException {
    Inputs.Input input = new Inputs(dice, duckDb, box.path("")).write(table);
    try (Stream<Path> files = Files.walk(input.path())) {
      inputBytes +=
          files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    }
    inputRows += table.rows().size();
    return input;
  }

  /** Keeps the rows of a query in DuckDB, and gives the name of their table. */
  String stage(String query) throws SQLException {
    String name = "stage" + ++stages;
    log.add(name + ": " + query);
    duckDb.execute("create table " + name + " as " + query);
    return name;
  }

  long count(String from) throws SQLException {
    return duckDb.count(from);
  }

  void expectCount(String reportField, long count) {
    counts.put(reportField, count);
  }

  /** Sorts a table into buckets, for a merge. */
  Inputs.Input bucket(Inputs.Input input, List<Column> keys) {
    Path buckets = box.path("buckets-" + ++stages);
    List<String> call =
        new ArrayList<>(
            List.of(
                "convert",
                input.path().toString(),
                "-o",
                buckets.toString(),
                "--bucket-by",
                Column.names(keys),
                "--buckets",
                dice.pick("1", "2", "4")));
    call.addAll(input.options().words());
    run(call);
    return new Inputs.Input(buckets, new Options());
  }

  void run(List<String> call) {
    call.addAll(Settings.random(dice, inputBytes, inputRows));
    log.add(
        "avrojoin "
            + call.stream()
                .map(
                    word ->
                        word.matches("[\\w./=,-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" ")));
    box.run(call).succeeds();
  }

  /** Runs the job into any format, and compares all of its rows and the counts of its report. */
  void check(Expected expected) throws Exception {
    Format format = inPlace.orElseGet(() -> Format.random(dice));
    format = format == Format.ORC ? Format.CSV : format;
    boolean parts = inPlace.isEmpty() && format != Format.XLSX && dice.percent(30);
    Path output =
        inPlace.isPresent()
            ? Path.of(words.get(1))
            : box.path(parts ? "out" : "out." + format.extension());
    List<String> call = new ArrayList<>(words);
    call.addAll(options.words());
    call.addAll(inPlace.isPresent() ? List.of("--in-place") : List.of("-o", output.toString()));
    call.addAll(List.of("--report", box.path("report.json").toString()));
    if (parts) {
      call.addAll(List.of("--format", format.extension()));
    }
    String nullText =
        inPlace.isEmpty() && format.isText() && format != Format.XLSX && dice.percent(50)
            ? Result.NULL
            : "";
    if (!nullText.isEmpty()) {
      call.addAll(List.of("--output-null", nullText));
    }
    log.add("expected: " + expected.sql());
    Result wanted = Result.query(duckDb, expected.sql());
    run(call);

    Result written = wanted.readAlike(output, format, nullText, duckDb);
    if (format.isText() && nullText.isEmpty()) {
      wanted =
          wanted.map(row -> row.stream().map(value -> "".equals(value) ? null : value).toList());
    }
    assertSame(
        written.map(expected.reading()).lines(),
        wanted.map(expected.reading()).lines(),
        expected.ordered());
    expectCount("/rows_written", wanted.rows().size());
    JsonNode report = box.json("report.json");
    Map<String, Long> reported = new TreeMap<>();
    counts.keySet().forEach(field -> reported.put(field, report.requiredAt(field).asLong()));
    assertThat(reported).isEqualTo(counts);
  }

  /** Shows only the first difference, since a result may have thousands of rows. */
  private static void assertSame(List<String> written, List<String> wanted, boolean ordered) {
    List<String> actual = ordered ? written : written.stream().sorted().toList();
    List<String> expected = ordered ? wanted : wanted.stream().sorted().toList();
    for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
      if (!actual.get(i).equals(expected.get(i))) {
        assertThat(actual.get(i))
            .as("row %d of %d, where %d are expected", i, actual.size(), expected.size())
            .isEqualTo(expected.get(i));
      }
    }
    assertThat(actual.size()).as("rows").isEqualTo(expected.size());
  }

  void note(String line) {
    log.add(line);
  }

  /** The commands and queries so far. */
  @Override
  public String toString() {
    return String.join("\n", log);
  }

  void replaceFirstTable(Format format) {
    inPlace = Optional.of(format);
  }
}
