package io.github.avrojoin.storage.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Has deltalake, pyiceberg and Spark read what avrojoin wrote and then write to it, and reads that
 * back. DuckDB says which rows are right.
 */
@Tag("peers")
class OtherEnginesTest extends Sandbox {
  private static final Path CHECKOUT = Path.of("").toAbsolutePath();
  private static final String PARTITIONS = " --partition-by name,day,seen,clock,price,even";

  /** The files of the Iceberg tables that Spark wrote name this folder. */
  private static final Path WAREHOUSE = Path.of("/tmp/warehouse");

  private DuckDb db;
  private String compared = "*";

  @BeforeEach
  void writeRows() throws IOException, SQLException {
    db = new DuckDb();
    db.execute("copy (" + Samples.everyType(0, 6) + ") to '" + path("first.parquet") + "'");
    db.execute("copy (" + Samples.everyType(100, 106) + ") to '" + path("second.parquet") + "'");
    write("changes.csv", "id,price,note", "0,0.25,new", "2,,", "5000,7.50,");
    db.execute(
        "create table ours as select *, null::varchar as note from (from '"
            + path("first.parquet")
            + "' union all from '"
            + path("second.parquet")
            + "')");
    applyChanges("ours");
  }

  @AfterEach
  void close() throws SQLException {
    db.close();
  }

  private void applyChanges(String table) throws SQLException {
    db.execute("delete from " + table + " where id = 2");
    db.execute("update " + table + " set price = 0.25, note = 'new' where id = 0");
    db.execute("insert into " + table + " (id, price) values (5000, 7.5)");
  }

  private void create(String table, String options) {
    run("convert @first.parquet -o " + table + options).succeeds();
    change(table);
  }

  private void change(String table) {
    run("convert @second.parquet --append -o " + table).succeeds();
    upsert(table);
  }

  private void upsert(String table) {
    run("upsert "
            + table
            + " @changes.csv --on id --delete-when 'price is null' --add-columns note --in-place")
        .succeeds();
  }

  private static void peer(List<String> arguments) throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(
                Stream.concat(Stream.of(CHECKOUT + "/tools/lake-peer"), arguments.stream())
                    .toList())
            .redirectErrorStream(true)
            .start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
  }

  private static void python(String peer, Object... arguments)
      throws IOException, InterruptedException {
    peer(
        Stream.concat(
                Stream.of(peer, CHECKOUT + "/src/lake/use_" + peer + ".py"),
                Stream.of(arguments).map(Object::toString))
            .toList());
  }

  private void assertSame(String files, String wanted) throws SQLException {
    assertThat(
            Samples.rows(
                db,
                "(select "
                    + compared
                    + " from read_parquet('"
                    + files
                    + "', hive_partitioning = false))"))
        .as(files)
        .isNotEmpty()
        .zipSatisfy(
            Samples.rows(db, "(select " + compared + " from " + wanted + ")"),
            (row, right) -> assertThat(row).isEqualTo(right));
  }

  /** The peer has read all rows and the late ones, deleted the id 1, and copied the id 4 as 900. */
  private void assertUsed(String name, String table, String wanted) throws SQLException {
    assertSame(path(name) + ".read/all.parquet", wanted);
    assertSame(path(name) + ".read/late.parquet", "(from " + wanted + " where id >= 103)");
    assertReadBack(table, wanted);
  }

  private void assertReadBack(String table, String wanted) throws SQLException {
    run("convert " + table + " -o @out.parquet --overwrite").succeeds();
    assertSame(
        path("out.parquet").toString(),
        "(from "
            + wanted
            + " where id <> 1 union all select * replace (900 as id) from "
            + wanted
            + " where id = 4)");
  }

  @Test
  void deltalake() throws Exception {
    create("@plain", " --format delta");
    create("@parts", " --format delta" + PARTITIONS);
    // Up to a checkpoint.
    for (int i = 0; i < 8; i++) {
      run("convert @first.parquet --limit 0 -o @plain --append").succeeds();
    }
    python("deltalake", path("plain"), path("parts"));
    assertUsed("plain", "@plain", "ours");
    assertUsed("parts", "@parts", "ours");
  }

  @Test
  void pyiceberg() throws Exception {
    // It reads a null list of records as an empty one, whoever wrote that.
    compared = "* replace (coalesce(items, []) as items)";
    python("pyiceberg", folder, "create");
    write(
        "catalog.properties",
        "type=jdbc",
        "uri=jdbc:sqlite:" + path("catalog.db"),
        "warehouse=" + path("warehouse"));
    String catalog = " --catalog @catalog.properties";
    change("iceberg:shop.theirs" + catalog);
    create("iceberg:shop.listed" + catalog, "");
    create("@plain", " --format iceberg");
    create("@parts", " --format iceberg" + PARTITIONS);
    python("pyiceberg", folder, "theirs", "listed", "plain", "parts");
    for (String name : List.of("theirs", "listed", "plain", "parts")) {
      assertUsed(name, "iceberg:shop." + name + catalog, "ours");
    }
  }

  @Test
  void spark() throws Exception {
    Files.createDirectory(WAREHOUSE);
    try {
      WrittenTablesTest.unpackInto(WAREHOUSE);
      Map<String, String> wanted = new LinkedHashMap<>();
      for (String format : List.of("delta", "iceberg")) {
        create(WAREHOUSE + "/" + format + "_plain", " --format " + format);
        create(WAREHOUSE + "/" + format + "_parts", " --format " + format + PARTITIONS);
        wanted.put(format + "_plain", "ours");
        wanted.put(format + "_parts", "ours");
      }
      for (String name :
          List.of("delta_vectors", "delta_names", "iceberg_positions", "iceberg_vectors")) {
        upsert(WAREHOUSE + "/" + name);
        db.execute(
            "create table "
                + name
                + " as select *, null::varchar as note from '"
                + WAREHOUSE
                + "/expected/"
                + name
                + "/*.parquet'");
        // Spark's own delete has taken the id 0 from most of them.
        db.execute(
            "insert into " + name + " (id) select 0 where 0 not in (select id from " + name + ")");
        applyChanges(name);
        wanted.put(name, name);
      }
      List<String> arguments = new ArrayList<>(List.of("spark", WAREHOUSE.toString()));
      for (String name : wanted.keySet()) {
        String table =
            name.startsWith("delta") ? "delta.`" + WAREHOUSE + "/" + name + "`" : "ice." + name;
        String store =
            "INSERT OVERWRITE DIRECTORY '"
                + path(name)
                + ".read/%s' USING parquet SELECT * FROM "
                + table;
        String others =
            Stream.of(
                    db.lines(
                        "select column_name from (describe "
                            + wanted.get(name)
                            + ") where column_name <> 'id'"))
                .map(column -> "`" + column + "`")
                .collect(Collectors.joining(", "));
        arguments.addAll(
            List.of(
                store.formatted("all"),
                store.formatted("late") + " WHERE id >= 103",
                "DELETE FROM " + table + " WHERE id = 1",
                "INSERT INTO "
                    + table
                    + " SELECT 900, "
                    + others
                    + " FROM "
                    + table
                    + " WHERE id = 4"));
      }
      peer(arguments);
      for (Map.Entry<String, String> table : wanted.entrySet()) {
        Path read = path(table.getKey() + ".read");
        assertSame(read + "/all/*.parquet", table.getValue());
        assertSame(read + "/late/*.parquet", "(from " + table.getValue() + " where id >= 103)");
        assertReadBack(WAREHOUSE + "/" + table.getKey(), table.getValue());
        // With Spark's checksum files.
        PathUtils.deleteDirectory(read);
      }
    } finally {
      PathUtils.deleteDirectory(WAREHOUSE);
    }
  }
}
