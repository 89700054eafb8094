package io.github.avrojoin.reconciling;

import io.github.avrojoin.cli.InProcess;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Applies random changes in several runs, and compares the history with what SQL's window functions
 * make of them all.
 */
class RandomHistoryTest extends Sandbox {
  private static final String HEADER = "id,v,since,until";
  private static final int KEYS = 40;
  private static final int RUNS = 3;

  /** A null value is a delete. */
  private static final String VERSIONS =
      """
      with last as (from read_csv('%s', types = {'v': 'varchar'}) qualify row_number() over (partition by id, day order by seq desc) = 1),
      turns as (from last qualify v is distinct from lag(v) over (partition by id order by day))
      select concat(id, ',', v, ',', day, ',', lead(day) over (partition by id order by day)) from turns qualify v is not null\
      """;

  private final List<String> events = new ArrayList<>(List.of("id,v,day,seq"));

  private static LocalDate day(int number) {
    return LocalDate.of(2024, 1, 1).plusDays(number);
  }

  private void writeBase(String format) throws IOException {
    write("first.csv", HEADER, "0,a," + day(0) + ",");
    events.add("0,a," + day(0) + ",0");
    run("convert @first.csv --types id=long,since=date,until=date -o @base --format " + format)
        .succeeds();
  }

  private void assertHistory() throws IOException, SQLException {
    List<String> expected = new ArrayList<>();
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement();
        ResultSet rows =
            statement.executeQuery(
                VERSIONS.formatted(write("events.csv", events.toArray(String[]::new))))) {
      while (rows.next()) {
        expected.add(rows.getString(1));
      }
    }
    run("convert @base").prints(HEADER, expected.toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource({
    "1,csv,--strategy broadcast",
    "2,parquet,--strategy repartition",
    "3,jsonl,--strategy auto",
    "4,avro,--reducers 2 -D avrojoin.task.bytes=1 -D"
        + " mapreduce.input.fileinputformat.split.maxsize=1000"
  })
  void changesInAnyOrder(int seed, String format, String plan) throws IOException, SQLException {
    Random random = new Random(seed);
    writeBase(format);
    for (int round = 0; round < RUNS; round++) {
      List<String> changes = new ArrayList<>();
      for (int seq = 0; seq < 200; seq++) {
        changes.add(
            random.nextInt(KEYS)
                + ","
                + List.of("a", "b", "c", "").get(random.nextInt(4))
                + ","
                + day(1 + 10 * round + random.nextInt(10))
                + ","
                + seq);
      }
      Collections.shuffle(changes, random);
      events.addAll(changes);
      write("c" + round + ".csv", events.get(0), String.join("\n", changes));
    }
    // Each batch comes again later, and must then change nothing.
    for (int round : List.of(0, 1, 1, 2, 0, 2)) {
      run("upsert @base @c"
              + round
              + ".csv --on id --history since,until --at day --order-by seq --delete-when 'v is"
              + " null' --in-place "
              + plan)
          .succeeds();
    }
    assertHistory();
  }

  @ParameterizedTest
  @CsvSource({"5,parquet,--strategy broadcast", "6,csv,--reducers 2"})
  void snapshots(int seed, String format, String plan) throws IOException, SQLException {
    Random random = new Random(seed);
    writeBase(format);
    for (int round = 1; round <= RUNS + 1; round++) {
      List<String> snapshot = new ArrayList<>(List.of("id,v"));
      for (int id = 0; id < KEYS; id++) {
        String value = List.of("a", "b", "").get(random.nextInt(3));
        events.add(id + "," + value + "," + day(round) + ",0");
        if (!value.isEmpty()) {
          snapshot.add(id + "," + value);
        }
      }
      write("s.csv", snapshot.toArray(String[]::new));
      List<String> words =
          new ArrayList<>(
              words(
                  "upsert @base @s.csv --on id --history since,until --delete-missing --in-place "
                      + plan));
      words.addAll(List.of("--at", "date '" + day(round) + "'"));
      InProcess.run(words, new byte[0]).succeeds();
      InProcess.run(words, new byte[0]).succeeds();
    }
    assertHistory();
  }
}
