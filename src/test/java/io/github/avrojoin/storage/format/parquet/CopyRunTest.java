package io.github.avrojoin.storage.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.nio.file.Files;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyRunTest extends Sandbox {
  private static final int GROUP = 51_200;
  private static final String ROWS =
      "select i, 'k' || i % 7 k, if(i % 5 = 0, null, 't' || i) t, [i, null] l, date '2020-01-01' + (i % 900)::int d from range(%d) r(i)"
          .replace("%d", "" + 2 * GROUP);
  private DuckDb duckDb;

  @BeforeEach
  void source() throws SQLException {
    duckDb = new DuckDb();
    duckDb.execute(
        "copy ("
            + ROWS
            + ") to '"
            + path("t.parquet")
            + "' (row_group_size "
            + GROUP
            + ", parquet_version v2)");
  }

  @AfterEach
  void close() throws SQLException {
    duckDb.close();
  }

  private void assertRows(String expected) throws SQLException {
    String written = "from '" + path("out.parquet") + "'";
    assertThat(
            duckDb.count(
                "((("
                    + written
                    + ") except all ("
                    + expected
                    + ")) union all (("
                    + expected
                    + ") except all ("
                    + written
                    + ")))"))
        .isZero();
  }

  /** The row groups in which a column is a copy, known by an encoding that only DuckDB writes. */
  private String[] copies(String column) throws SQLException {
    return duckDb.lines(
        "select row_group_num_rows from parquet_metadata('"
            + path("out.parquet")
            + "') where path_in_schema like '"
            + column
            + "%' and encodings like '%DELTA%'");
  }

  @Test
  void aConversionCopiesEveryChunk() throws SQLException {
    run("convert @t.parquet -o @out.parquet").succeeds();
    assertRows(ROWS);
    assertThat(copies("t")).containsExactly("" + GROUP, "" + GROUP);
    assertThat(copies("l")).hasSize(2);
    run("convert @out.parquet --where i=51201 --select i,t").prints("i,t", "51201,t51201");
  }

  @Test
  void anotherCodecIsEncoded() throws SQLException {
    run("convert @t.parquet -o @out.parquet --codec zstandard").succeeds();
    assertRows(ROWS);
    assertThat(copies("t")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"i<>30000,''", "i<>102399,''", "i<>30000,--add n=i+1", "i<>102399,--add n=i+1"})
  void aRunThatBreaksIsReadAgain(String filter, String add) throws SQLException {
    run(("convert @t.parquet -o @out.parquet --filter " + filter + " " + add).trim()).succeeds();
    assertRows(
        "select *" + (add.isEmpty() ? "" : ", i + 1") + " from (" + ROWS + ") where " + filter);
    assertThat(copies("t")).containsExactly("" + GROUP);
  }

  @Test
  void aLeftJoinCopiesTheLeftColumns() throws Exception {
    write("r.csv", "k,name", "k1,one", "k3,three");
    run("join @t.parquet @r.csv --on k --type left -o @out.parquet").succeeds();
    assertRows(
        "select *, case k when 'k1' then 'one' when 'k3' then 'three' end from (" + ROWS + ")");
    assertThat(copies("t")).hasSize(2);
  }

  @Test
  void anUpsertCopiesTheRowGroupsThatItLeavesAlone() throws Exception {
    duckDb.execute(
        "copy (select * replace ('new' as t) from ("
            + ROWS
            + ") where i = 60000) to '"
            + path("c.parquet")
            + "'");
    run("upsert @t.parquet @c.parquet --on i -o @out.parquet").succeeds();
    assertRows("select * replace (if(i = 60000, 'new', t) as t) from (" + ROWS + ")");
    assertThat(copies("t")).containsExactly("" + GROUP);
  }

  @Test
  void aCopiedPageIsChecked() throws Exception {
    run("convert @t.parquet -o @out.parquet").succeeds();
    byte[] bytes = Files.readAllBytes(path("out.parquet"));
    int at =
        Integer.parseInt(
            duckDb
                .lines(
                    "select data_page_offset + total_compressed_size - 9 from parquet_metadata('"
                        + path("out.parquet")
                        + "') where path_in_schema = 't'")[0]);
    bytes[at] ^= 1;
    write("bad.parquet", bytes);
    run("convert @bad.parquet -o @again.parquet").fails(1, "bad.parquet", "checksum");
  }
}
