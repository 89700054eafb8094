package io.github.avrojoin.formats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParquetTest extends Sandbox {
  @Test
  void duckDbFindsTheTypesAndValues() throws Exception {
    write(
        "t.csv",
        "n,price,wide,day,at,name",
        "1,12.50,-0.0001,2024-02-29,2024-03-04T17:45:00Z,東京",
        "2,,,,,");

    run("convert @t.csv --types n=int,price=decimal(9,2),wide=decimal(38,4),day=date,at=timestamp"
            + " -o @t.parquet")
        .succeeds();

    try (DuckDb duck = new DuckDb()) {
      String table = "'" + path("t.parquet") + "'";
      assertThat(duck.query("select column_type from (describe from " + table + ")"))
          .extracting(row -> row.get(0))
          .containsExactly(
              "INTEGER",
              "DECIMAL(9,2)",
              "DECIMAL(38,4)",
              "DATE",
              "TIMESTAMP WITH TIME ZONE",
              "VARCHAR");
      assertThat(duck.query("select n, price, wide, day, epoch_us(\"at\"), name from " + table))
          .containsExactly(
              List.of("1", "12.50", "-0.0001", "2024-02-29", "1709574300000000", "東京"),
              List.of("2", "", "", "", "", ""));
    }
  }

  @Test
  void rowGroupsThatAreSkippedStillCount() throws IOException {
    write(
        "t.csv",
        "id\n" + IntStream.range(0, 5000).mapToObj(String::valueOf).collect(joining("\n")));
    run("convert @t.csv -o @t.parquet -D mapreduce.input.fileinputformat.split.maxsize=5000")
        .succeeds();

    run("convert @t.parquet --where id>=4998 --report @r.json").prints("id", "4998", "4999");

    assertThat(json("r.json").get("rows_read").asInt()).isEqualTo(5000);
    assertThat(json("r.json").get("rows_filtered").asInt()).isEqualTo(4998);
  }

  @Test
  void aRecursiveTypeIsRefused() throws IOException {
    AvroFiles.write(path("in.avro"), AvroFiles.schema("next:['null','Row']"), List.of());

    run("convert @in.avro -o @t.parquet").fails(2, "recursive");
  }
}
