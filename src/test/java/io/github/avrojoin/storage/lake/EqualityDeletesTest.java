package io.github.avrojoin.storage.lake;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Of the usual writers only Flink deletes by value, so these tables are made with Iceberg's own
 * API.
 */
class EqualityDeletesTest extends Sandbox {
  private Table table;
  private int files;

  @BeforeEach
  void create() {
    Configuration conf = new Configuration();
    conf.set("fs.file.impl", RawLocalFileSystem.class.getName());
    conf.setBoolean("fs.file.impl.disable.cache", true);
    Schema schema =
        new Schema(
            Types.NestedField.optional(1, "id", Types.IntegerType.get()),
            Types.NestedField.optional(2, "city", Types.StringType.get()));
    table = new HadoopTables(conf).create(schema, path("t").toString());
  }

  private Path parquet(String columns, String ids, String rows) throws SQLException {
    Path file = path("t/" + files++ + ".parquet");
    try (Connection db = DriverManager.getConnection("jdbc:duckdb:");
        Statement copy = db.createStatement()) {
      copy.execute(
          "copy (from (values %s) t(%s)) to '%s' (field_ids {%s})"
              .formatted(rows, columns, file, ids));
    }
    return file;
  }

  private DataFile data(String rows) throws IOException, SQLException {
    Path file = parquet("id, city", "id: 1, city: 2", rows);
    return DataFiles.builder(table.spec())
        .withPath(file.toString())
        .withFileSizeInBytes(Files.size(file))
        .withRecordCount(count(rows))
        .build();
  }

  private DeleteFile deletes(String column, int id, String rows) throws IOException, SQLException {
    Path file = parquet(column, column + ": " + id, rows);
    return FileMetadata.deleteFileBuilder(table.spec())
        .ofEqualityDeletes(id)
        .withPath(file.toString())
        .withFileSizeInBytes(Files.size(file))
        .withRecordCount(count(rows))
        .build();
  }

  private static long count(String rows) {
    return rows.chars().filter(c -> c == '(').count();
  }

  @Test
  void aDeleteTakesOnlyOlderRowsAndANullMatchesANull() throws IOException, SQLException {
    table
        .newAppend()
        .appendFile(data("(1, 'Oslo'), (2, 'Lima'), (3, 'Pune'), (null, 'Bonn')"))
        .commit();
    long first = table.currentSnapshot().snapshotId();
    table
        .newRowDelta()
        .addDeletes(deletes("id", 1, "(2), (null)"))
        .addRows(data("(2, 'Cusco'), (4, 'Kobe')"))
        .commit();
    table
        .newRowDelta()
        .addDeletes(deletes("id", 1, "(4), (5)"))
        .addRows(data("(5, 'Nice')"))
        .commit();
    run("convert @t").prints("id,city", "1,Oslo", "3,Pune", "2,Cusco", "5,Nice");
    run("convert @t --select city").prints("city", "Oslo", "Pune", "Cusco", "Nice");
    run("convert @t --snapshot " + first).prints("id,city", "1,Oslo", "2,Lima", "3,Pune", ",Bonn");
  }

  @Test
  void aDeleteHoldsWhenItsColumnIsWidenedOrDropped() throws IOException, SQLException {
    table.newAppend().appendFile(data("(1, 'Oslo'), (2, 'Lima'), (3, 'Pune')")).commit();
    table
        .newRowDelta()
        .addDeletes(deletes("id", 1, "(1)"))
        .addDeletes(deletes("city", 2, "('Lima')"))
        .commit();
    table.updateSchema().updateColumn("id", Types.LongType.get()).deleteColumn("city").commit();
    run("convert @t").prints("id", "3");
  }

  @Test
  void tooManyDeletesAreRefused() throws IOException, SQLException {
    table.newAppend().appendFile(data("(1, 'Oslo')")).commit();
    table.newRowDelta().addDeletes(deletes("id", 1, "(1), (2), (3)")).commit();
    run("-D avrojoin.deletes.bytes=200 convert @t").fails(2, "equality deletes", "Compact");
  }

  @Test
  void aTableWithNoRowsHasItsColumns() {
    run("convert @t").prints("id,city");
  }
}
