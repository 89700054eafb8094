package io.github.avrojoin.joining;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a broadcast join proves or counts without looking at every key. */
class SkippingTest extends Sandbox {
  private void parquet(String name, String query) throws SQLException {
    try (DuckDb duck = new DuckDb()) {
      duck.execute("copy (" + query + ") to '" + path(name) + "' (row_group_size 2048)");
    }
  }

  private String counts(String side) throws IOException {
    JsonNode counts = json("report.json").get(side);
    return Stream.of("matched", "unmatched", "null_keys", "filtered")
        .map(name -> counts.get(name).asText())
        .collect(Collectors.joining(" "));
  }

  private void damageFirstGroup(String name) throws IOException {
    byte[] bytes = Files.readAllBytes(path(name));
    Arrays.fill(bytes, 4, 200, (byte) -1);
    write(name, bytes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"bigint|int|inner", "decimal(12,2)|bigint|semi", "int|decimal(9,1)|inner"})
  void rowGroupsOutsideTheOtherSidesKeysAreCountedUnread(String large, String small, String type)
      throws Exception {
    parquet(
        "large.parquet",
        "select if(i in (9000,9001),null,i)::" + large + " id, i n from range(10240) t(i)");
    parquet("small.parquet", "select i::" + small + " id from (values (4095),(4096),(null)) t(i)");
    run("join @large.parquet @small.parquet --on id --select n --report @report.json --type "
            + type)
        .prints("n", "4095", "4096");
    assertThat(counts("left")).isEqualTo("2 10238 2 0");
    damageFirstGroup("large.parquet");
    run("join @large.parquet @small.parquet --on id --select n --type " + type)
        .prints("n", "4095", "4096");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--type left",
        "--type anti",
        "--left-unmatched @rest.csv",
        "--expect one-to-one",
        "--expect-matched left",
        "--left-filter n<>7"
      })
  void rowsAreReadWhereMoreThanTheirNumberIsNeeded(String options) throws Exception {
    parquet("large.parquet", "select i id, i n from range(10240) t(i)");
    parquet("small.parquet", "select 4095 id");
    damageFirstGroup("large.parquet");
    run("join @large.parquet @small.parquet --on id -o @out.csv " + options)
        .fails(1, "large.parquet");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "i|0|",
        "if(i=50000,49999,i)|1|49999",
        "if(i=50000,7,i)|1|7",
        "if(i between 49152 and 51199,i-4096,i)|1|45056",
        "if(i=50000,-1,i)|0|"
      })
  void aRepeatIsFoundThoughTheSampleAscends(String key, int status, String repeated)
      throws Exception {
    parquet("base.parquet", "select " + key + " id, md5(i::varchar) v from range(80000) t(i)");
    write("changes.csv", "id,v", "3,x");
    for (String runner :
        key.contains("between") || key.equals("i") ? List.of("false", "true") : List.of("false")) {
      Run run =
          run(
              "upsert @base.parquet @changes.csv --on id --overwrite -o @out.avro --report"
                  + " @report.json -D mapreduce.input.fileinputformat.split.maxsize=1000000 -D"
                  + " avrojoin.hadoop.jobs="
                  + runner);
      if (status == 1) {
        run.fails(1, "The key \"" + repeated + "\" repeats");
      } else {
        run.succeeds();
        assertThat(counts("left")).isEqualTo("1 79999 0 0");
        assertThat(read("report.json").contains("check the keys")).isEqualTo(!key.equals("i"));
      }
    }
  }
}
