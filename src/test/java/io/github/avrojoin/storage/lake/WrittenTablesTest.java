package io.github.avrojoin.storage.lake;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.examples.Expander;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that Spark, deltalake and pyiceberg wrote, against the rows that they read back. */
class WrittenTablesTest extends Sandbox {
  @TempDir static Path tables;

  @BeforeAll
  static void unpack() throws IOException {
    unpackInto(tables);
  }

  static void unpackInto(Path tables) throws IOException {
    try (TarArchiveInputStream archive =
        new TarArchiveInputStream(
            new XZCompressorInputStream(
                WrittenTablesTest.class.getResourceAsStream("/lake/tables.tar.xz")))) {
      new Expander().expand(archive, tables);
    }
    // pyiceberg tells only its catalog which version is current.
    Files.writeString(tables.resolve("iceberg_python/metadata/version-hint.text"), "6\n");
    Files.writeString(
        tables.resolve("iceberg_imported/metadata/version-hint.text"),
        "00002-abc2d4b6-044f-475d-81b3-423329cdadb5");
  }

  private static String table(String name) {
    String[] parts = name.split("@", -1);
    return tables.resolve(parts[0]) + (parts.length > 1 ? " --snapshot " + parts[1] : "");
  }

  private static String expected(String name) {
    return "read_parquet('" + tables + "/expected/" + name + "/*.parquet')";
  }

  private void assertRows(String name, String condition) throws SQLException {
    try (DuckDb db = new DuckDb()) {
      assertThat(Samples.rows(db, "'" + path("out.parquet") + "'"))
          .isNotEmpty()
          .isEqualTo(Samples.rows(db, "(from " + expected(name) + " where " + condition + ")"));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delta_vectors",
        "delta_vectors@0",
        "delta_names",
        "delta_names@0",
        "delta_ids",
        "delta_python",
        "delta_python@0",
        "iceberg_positions",
        "iceberg_vectors",
        "iceberg_python",
        "iceberg_python@3327985071013760493",
        "iceberg_imported"
      })
  void aSnapshotHasTheRowsThatItsWriterReads(String name) throws SQLException {
    run("convert " + table(name) + " -o @out.parquet").succeeds();
    assertRows(name, "true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta_vectors", "iceberg_positions", "iceberg_vectors"})
  void deletedPositionsAreFoundInEverySplit(String name) throws SQLException {
    run("-D mapreduce.input.fileinputformat.split.maxsize=9000 convert "
            + table(name)
            + " -o @out.parquet")
        .succeeds();
    assertRows(name, "true");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          delta_names       | day = 2024-02-29               | day = '2024-02-29'
          delta_names       | small > 4000000000             | small > 4000000000
          delta_python      | region = a/b 1%                | region = 'a/b 1%'
          delta_python      | seen > 2024-03-03T11:00:00Z    | id = 59
          delta_python      | price < -4                     | price < -4
          iceberg_positions | id >= 500                      | id >= 500
          iceberg_positions | seen >= 2024-03-05T00:00:00Z   | id >= 576
          iceberg_python    | amount > 8.5                   | amount > 8.5
          """)
  void aConditionSkipsFilesAndLosesNoRow(String name, String condition, String sql)
      throws IOException, SQLException {
    run("convert "
            + table(name)
            + " --where '"
            + condition
            + "' -o @out.parquet --report @report.json")
        .succeeds();
    assertRows(name, sql);
    try (DuckDb db = new DuckDb()) {
      assertThat(json("report.json").get("rows_read").asLong())
          .isLessThan(db.count(expected(name)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"repartition", "broadcast"})
  void aDeltaTableJoinsAnIcebergTable(String strategy) throws SQLException {
    try (DuckDb db = new DuckDb()) {
      run("join "
              + table("delta_vectors")
              + " "
              + table("iceberg_positions")
              + " --on id --select id,left.name,right.small --strategy "
              + strategy)
          .prints(
              "id,name,small_right",
              db.lines(
                  "select id, d.name, i.small from "
                      + expected("delta_vectors")
                      + " d join "
                      + expected("iceberg_positions")
                      + " i using (id)"));
    }
  }

  @Test
  void twoSnapshotsOfOneTableAreCompared() throws IOException, SQLException {
    Run diff =
        run(
            "diff "
                + table("delta_vectors")
                + " "
                + table("delta_vectors")
                + " --left-snapshot 0 --on id --expect-same --report @report.json");
    assertThat(diff.status()).as(diff.err()).isEqualTo(3);
    try (DuckDb db = new DuckDb()) {
      long kept = db.count(expected("delta_vectors"));
      long changed = db.count(expected("delta_vectors") + " where name = 'changed'");
      assertThat(
              Stream.of("added", "removed", "changed", "same")
                  .map(json("report.json")::findValue)
                  .map(JsonNode::asLong))
          .containsExactly(0L, 600 - kept, changed, kept - changed);
    }
  }

  @ParameterizedTest
  @CsvSource({"delta_python,Delta", "iceberg_python,Iceberg"})
  void nothingIsWrittenPastALog(String name, String kind) throws IOException {
    write("new.csv", "id", "1");
    run("convert @new.csv -o " + table(name) + "/more/new.parquet").fails(2, kind, "past its log");
  }

  @Test
  void aTableOfACatalogIsNotWrittenByItsFolder() throws IOException {
    write("new.csv", "id", "1");
    run("convert @new.csv --append -o " + table("iceberg_python")).fails(2, "belongs to a catalog");
    run("upsert "
            + table("iceberg_positions")
            + "/metadata/v20.metadata.json @new.csv --on id --in-place")
        .fails(2, "only one version");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "delta_vectors",
        "delta_names",
        "delta_ids",
        "delta_python",
        "iceberg_positions",
        "iceberg_vectors"
      })
  void anUpsertKeepsWhatAnotherEngineDeletedAndRenamed(String name)
      throws IOException, SQLException {
    PathUtils.copyDirectory(tables.resolve(name), path("t"));
    write("c.csv", "id,price", "1,0.25", "2,", "5000,7.50");
    run("upsert @t @c.csv --on id --delete-when 'price is null' --in-place").succeeds();
    run("convert @t -o @out.parquet").succeeds();
    try (DuckDb db = new DuckDb()) {
      db.execute("create table wanted as from " + expected(name));
      db.execute("delete from wanted where id = 2");
      db.execute("update wanted set price = 0.25 where id = 1");
      db.execute("insert into wanted (id, price) values (5000, 7.5)");
      assertThat(Samples.rows(db, "'" + path("out.parquet") + "'"))
          .isEqualTo(Samples.rows(db, "wanted"));
    }
  }

  @Test
  void aSnapshotThatIsNotThereIsNamed() throws IOException {
    run("convert " + table("delta_python@9")).fails(2, "Delta", "9");
    run("convert " + table("iceberg_python@9")).fails(2, "no snapshot 9", "3327985071013760493");
    write("plain.csv", "id", "1");
    run("convert @plain.csv --snapshot 1").fails(2, "--snapshot");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta_vectors", "iceberg_vectors"})
  void aCopyIsReadWhereItLiesAndAMissingFileIsNamed(String name) throws IOException, SQLException {
    Path copy = path("a b%20é");
    PathUtils.copyDirectory(tables.resolve(name), copy);
    run("convert '" + copy + "' -o @out.parquet").succeeds();
    assertRows(name, "true");
    try (Stream<Path> files = Files.walk(copy)) {
      for (Path file :
          files
              .filter(file -> file.getFileName().toString().matches("(part|00000)-.*\\.parquet"))
              .toList()) {
        Files.delete(file);
      }
    }
    run("convert '" + copy + "'").fails(1, ".parquet is missing");
  }

  @Test
  void aFolderWithoutAHintNamesItsNewestMetadata() throws IOException, SQLException {
    Path metadata = path("t/metadata");
    PathUtils.copyDirectory(tables.resolve("iceberg_python"), path("t"));
    Files.delete(metadata.resolve("version-hint.text"));
    // What a dropped table of the same name left behind.
    Files.copy(
        metadata.resolve("00000-4f06981f-80ca-475c-9304-bc7688e27c13.metadata.json"),
        metadata.resolve("00009-dropped.metadata.json"));
    Path newest = metadata.resolve("00006-5ca95cff-1903-46ca-8657-b7f953bf24c9.metadata.json");
    run("convert @t").fails(2, "no version-hint.text", newest.toString());
    write("t/metadata/version-hint.text", "7");
    run("convert @t").fails(2, "fits 0 metadata files", newest.toString());
    run("convert " + newest + " -o @out.parquet").succeeds();
    assertRows("iceberg_python", "true");
  }

  @Test
  void aHintThatLagsLeadsToTheLastCommitOfItsOwnTable() throws IOException, SQLException {
    PathUtils.copyDirectory(tables.resolve("iceberg_positions"), path("t"));
    write("t/metadata/version-hint.text", "18");
    Files.copy(
        tables.resolve("iceberg_vectors/metadata/v3.gz.metadata.json"),
        path("t/metadata/v21.gz.metadata.json"));
    assertThat(run("convert @t -o @out.parquet").succeeds().err()).contains("v20.metadata.json");
    assertRows("iceberg_positions", "true");
  }
}
