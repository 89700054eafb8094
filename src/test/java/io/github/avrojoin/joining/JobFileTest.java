package io.github.avrojoin.joining;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class JobFileTest extends Sandbox {
  static Stream<Arguments> steps() {
    return Stream.of("auto", "repartition")
        .flatMap(
            strategy ->
                Stream.of(
                    arguments(strategy, "inner", "left"),
                    arguments(strategy, "left", "inner"),
                    arguments(strategy, "full", "left"),
                    arguments(strategy, "right", "full"),
                    arguments(strategy, "left", "right")));
  }

  @ParameterizedTest
  @MethodSource("steps")
  void threeTablesAgreeWithDuckDb(String strategy, String first, String second)
      throws IOException, SQLException {
    Random random = new Random((first + second).hashCode());
    try (DuckDb db = new DuckDb()) {
      table(db, random, "lines", "line,ord,qty", 120);
      table(db, random, "orders", "n,ord,shop", 25);
      table(db, random, "shops", "m,shop,qty", 15);
      write(
          "job.yaml",
          "tables:",
          "  lines: {path: lines.csv, where: ['qty >= ${least}']}",
          "  orders: {path: orders.csv}",
          "  shops: {path: shops.csv}",
          "from: lines",
          "joins:",
          "  - {table: orders, on: ord, type: " + first + ", strategy: " + strategy + "}",
          "  - {table: shops, on: shop, type: " + second + ", strategy: " + strategy + "}",
          "select: [line, ord, n, shop, qty_shops]");
      String[] rows =
          db.lines(
              "select line, ord, n, shop, shops.qty from (from lines where qty >= 3) "
                  + first
                  + " join orders using (ord) "
                  + second
                  + " join shops using (shop)");

      run("run @job.yaml --param least=3 --report @report.json")
          .prints("line,ord,n,shop,qty_shops", rows);

      JsonNode report = json("report.json");
      assertThat(report.get("rows_written").asInt()).isEqualTo(rows.length);
      assertThat(report.at("/joins/0/left/filtered").asLong())
          .isEqualTo(db.count("lines where qty < 3 or qty is null"));
      assertThat(report.at("/joins/1/left/rows").asLong())
          .isEqualTo(db.count("(from lines where qty >= 3) " + first + " join orders using (ord)"));
      if (strategy.equals("auto") && first.equals("inner")) {
        assertThat(report.at("/joins/1/plan/reason").asText()).contains("same map pass");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{table: b, on: id, tipe: left} | tipe",
        "{table: c, on: id}             | \"c\"",
        "{table: b, on: nothing}        | nothing",
        "{table: b, on: id, type: outr} | outr",
        "{table: b, on: \"${key}\"}     | --param"
      })
  void aMistakeIsRefusedWithItsLine(String step, String named) throws IOException {
    write("a.csv", "id,x", "1,a");
    write("b.csv", "id,y", "1,b");
    write(
        "job.yaml",
        "tables:",
        "  a: {path: a.csv}",
        "  b: {path: b.csv}",
        "from: a",
        "joins:",
        "  - " + step);

    Run run = run("run @job.yaml");

    run.fails(2, named);
    assertThat(run.err()).containsPattern("job.yaml(:|, line | line )6");
  }

  @Test
  void scalarsStayTextAndPathsAreRelativeToTheFile() throws IOException {
    write("jobs/a.csv", "id,x", "1,007", "2,7");
    write("jobs/b.csv", "id,y", "1,b", "2,c");
    write(
        "jobs/job.yaml",
        "tables:",
        "  a: {path: a.csv, null: 007}",
        "  b: {path: b.csv}",
        "from: a",
        "joins: [{table: b, on: a.id=id}]",
        "output: out.csv");

    run("run @jobs/job.yaml").succeeds();

    assertFile("jobs/out.csv", "id,x,y", "1,,b", "2,7,c");
  }

  private void table(DuckDb db, Random random, String name, String header, int size)
      throws IOException, SQLException {
    List<String> rows = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      rows.add(i + "," + random.nextInt(20) + "," + (i % 9 == 0 ? "null" : random.nextInt(20)));
    }
    db.create(name, header.replace(",", " int,") + " int", rows);
    write(name + ".csv", header, String.join("\n", rows).replace("null", ""));
  }

  @Test
  void headerFalseIsRefusedRatherThanIgnored() throws IOException {
    write("a.csv", "id,x", "1,a");
    write(
        "job.yaml",
        "{tables: {a: a.csv, b: {path: a.csv, header: false}}, from: a, joins: [{table: b, on:"
            + " id}]}");
    run("run @job.yaml").fails(2, "no-header: true");
  }
}
