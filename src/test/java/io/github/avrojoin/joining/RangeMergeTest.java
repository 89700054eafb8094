package io.github.avrojoin.joining;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tables that are stored in the order of their keys, but for a last row group with keys from
 * anywhere.
 */
class RangeMergeTest extends Sandbox {
  private static final String SMALL_BUDGET = "-D avrojoin.broadcast.bytes=2500k ";
  private DuckDb duckDb;

  @BeforeEach
  void writeTables() throws SQLException {
    duckDb = new DuckDb();
    store(
        "l",
        "select if(i % 5000 = 7, null, i // 3) k, i a from range(150000) t(i) union all select i *"
            + " 211, -i from range(300) t(i)");
    store(
        "r",
        "select if(i = 30000, null, i + 100)::int k, 'row ' || i b from range(60000) t(i) where i %"
            + " 10 > 0 or i = 30000 union all select i * 997, 'late' from range(70) t(i)");
  }

  @AfterEach
  void close() throws SQLException {
    duckDb.close();
  }

  @ParameterizedTest
  @CsvSource({"inner,false", "left,false", "right,true", "full,false", "semi,false", "anti,true"})
  void givesTheRowsAndCountsOfABroadcast(String type, boolean asHadoopJobs) throws Exception {
    String columns = type.matches("semi|anti") ? "a" : "a,b";
    String join =
        "join @l.parquet @r.parquet --on k --left-where a>-200 --type "
            + type
            + " --select "
            + columns;
    run(SMALL_BUDGET
            + "-D avrojoin.hadoop.jobs="
            + asHadoopJobs
            + " "
            + join
            + " --report @merge.json -o @out.parquet")
        .succeeds();
    run(join + " --report @broadcast.json -o @other.parquet").succeeds();
    assertSameRows(
        "select " + columns + " from (from l where a > -200) l " + type + " join r on l.k = r.k");
    assertThat(json("merge.json").at("/plan/strategy").asText()).isEqualTo("merge");
    for (String count : List.of("matched", "unmatched", "null_keys", "filtered")) {
      for (String side : List.of("left", "right")) {
        assertThat(json("merge.json").required(side).required(count))
            .isEqualTo(json("broadcast.json").required(side).required(count));
      }
    }
  }

  @Test
  void aDiffPairsItsNullKeysAndFindsARepeatInAnotherRowGroup() throws Exception {
    store("old", "select nullif(i, 0) k, i v from range(60000) t(i)");
    store("new", "from old where v % 100 <> 1 union all select k, -v from old where v % 200 = 1");
    run(SMALL_BUDGET
            + "diff @old.parquet @new.parquet --on k --rows --report @report.json -o @out.parquet")
        .succeeds();
    assertThat(json("report.json").at("/plan/strategy").asText()).isEqualTo("merge");
    assertSameRows(
        "select if(v % 200 = 1, 'changed', 'removed'), k, if(v % 200 = 1, -v, v) from old where v %"
            + " 100 = 1");
    store("twice", "from old union all select 41234, 0");
    run(SMALL_BUDGET + "diff @old.parquet @twice.parquet --on k").fails(1, "41234", "repeats");
  }

  @Test
  void aRangeThatOutgrowsItsTaskIsSortedOnDisk() throws Exception {
    store(
        "uneven",
        "select i::int k, if(i between 20500 and 22000, repeat('x', 1000), '') || i b from"
            + " range(60000) t(i)");
    run(SMALL_BUDGET
            + "join @l.parquet @uneven.parquet --on k --type full --select a,b --report"
            + " @report.json -o @out.parquet")
        .succeeds();
    assertThat(json("report.json").at("/plan/strategy").asText()).isEqualTo("merge");
    assertSameRows("select a, b from l full join uneven using (k)");
  }

  @Test
  void tablesInNoOrderAreShuffled() throws Exception {
    store("mixed", "from r order by hash(k)");
    assertThat(run(SMALL_BUDGET + "join @l.parquet @mixed.parquet --on k --explain").output())
        .contains("by repartition");
    assertThat(run(SMALL_BUDGET + "join @l.parquet @r.parquet --on k --explain").output())
        .contains("by merge", "stored in the order of their keys");
  }

  @Test
  void statisticsThatLieStopTheRun() throws Exception {
    store("even", "select i k, i b from range(60000) t(i)");
    String bytes = Files.readString(path("even.parquet"), ISO_8859_1);
    int footer =
        bytes.length()
            - 8
            - Integer.reverseBytes(
                ByteBuffer.wrap(bytes.getBytes(ISO_8859_1)).getInt(bytes.length() - 8));
    // The greatest key of the second row group, 4095, becomes 3071.
    write(
        "even.parquet",
        (bytes.substring(0, footer)
                + bytes
                    .substring(footer)
                    .replace("\u00ff\u000f\0\0\0\0\0\0", "\u00ff\u000b\0\0\0\0\0\0"))
            .getBytes(ISO_8859_1));
    run(SMALL_BUDGET + "join @l.parquet @even.parquet --on k -o @out.parquet")
        .fails(1, "even.parquet has a key that its statistics rule out", "--strategy repartition");
  }

  private void store(String name, String query) throws SQLException {
    duckDb.execute("set threads = 1; create table " + name + " as " + query);
    duckDb.execute("copy " + name + " to '" + path(name + ".parquet") + "' (row_group_size 2048)");
  }

  private void assertSameRows(String expected) throws SQLException {
    String found = "from '" + path("out.parquet") + "'";
    assertThat(
            duckDb.lines(
                "(("
                    + expected
                    + ") except all "
                    + found
                    + ") union all ("
                    + found
                    + " except all ("
                    + expected
                    + "))"))
        .isEmpty();
  }

  @Test
  void keysOfADateAndAnotherPartPairTheirNulls() throws Exception {
    store(
        "days",
        "select if(i < 9, null, date '1950-01-01' + (i // 4)::int) k, nullif(i % 4, 0) j, i a from"
            + " range(140000) t(i)");
    store(
        "other",
        "select if(i < 3 or i = 30001, null, date '1950-01-01' + (i // 2)::int) k, nullif(i % 2, 0)"
            + " j, 'row ' || i b from range(70000) t(i)");
    run(SMALL_BUDGET
            + "join @days.parquet @other.parquet --on k,j --nulls-match --type full --select a,b"
            + " --report @report.json -o @out.parquet")
        .succeeds();
    assertThat(json("report.json").at("/plan/strategy").asText()).isEqualTo("merge");
    assertSameRows(
        "select a, b from days l full join other r on l.k is not distinct from r.k and l.j is not"
            + " distinct from r.j");
  }
}
