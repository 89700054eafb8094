package io.github.avrojoin.joining;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random schemas, rows and keys. DuckDB says which rows pair up, and stock Avro reads them. */
class RandomJoinsTest extends Sandbox {
  private static final int ROWS = 400;

  /** A table is then some splits and dozens of pages, and a hot key's rows spill. */
  private static final String SHRUNK =
      " -D avrojoin.task.bytes=3000 -D mapreduce.input.fileinputformat.split.maxsize=12000";

  private static final String ON = " on ltag = rtag and lkey = rkey";

  @ParameterizedTest
  @MethodSource("io.github.avrojoin.joining.Variant#withEachType")
  void agreesWithDuckDb(Variant variant, String type) throws IOException, SQLException {
    Random random = new Random((variant + type).hashCode());
    List<KeyType> keys =
        new ArrayList<>(KeyType.COMPARABLE.get(random.nextInt(KeyType.COMPARABLE.size())));
    Collections.shuffle(keys, random);
    try (DuckDb db = new DuckDb()) {
      List<GenericRecord> left = table("left", keys.get(0), random, db);
      List<GenericRecord> right = table("right", keys.get(1), random, db);
      boolean leftRowsOnly = type.equals("semi") || type.equals("anti");
      List<String> expected = new ArrayList<>();
      for (List<String> pair :
          db.query(
              "select lrow, "
                  + (leftRowsOnly ? "null" : "rrow")
                  + " from l "
                  + type
                  + " join r"
                  + ON)) {
        expected.add(cells(left, pair.get(0)) + (leftRowsOnly ? "" : cells(right, pair.get(1))));
      }

      variant
          .join(
              this,
              List.of("ltag", "lkey"),
              List.of("rtag", "rkey"),
              "-o @out.avro --type " + type + SHRUNK)
          .succeeds();

      assertThat(AvroFiles.read(path("out.avro")).stream().map(RandomJoinsTest::cells).sorted())
          .containsExactlyElementsOf(expected.stream().sorted().toList());
      JsonNode report = json("report.json");
      assertThat(report.get("rows_written").asInt()).isEqualTo(expected.size());
      assertThat(Counts.of(report.get("left"))).isEqualTo(counts(db, "l", "r"));
      assertThat(Counts.of(report.get("right"))).isEqualTo(counts(db, "r", "l"));
    }
  }

  private static Counts counts(DuckDb db, String table, String other) throws SQLException {
    return new Counts(
        db.count(table + " semi join " + other + ON),
        db.count(table + " anti join " + other + ON),
        db.count(table + " where " + table + "key is null"));
  }

  /** Writes a table with one hot key and some null keys, and gives DuckDB its keys. */
  private List<GenericRecord> table(String side, KeyType key, Random random, DuckDb db)
      throws IOException, SQLException {
    String name = side.substring(0, 1);
    RandomAvro avro = new RandomAvro(random);
    List<String> fields =
        new ArrayList<>(
            List.of(
                name + "row:'int'",
                name + "tag:'string'",
                name + "key:['null'," + key.avro() + "]"));
    for (int i = random.nextInt(6); i > 0; i--) {
      fields.add(random.nextInt(fields.size() + 1), "c" + i + ":" + avro.type(3));
    }
    Schema schema = AvroFiles.schema(fields.toArray(String[]::new));
    List<GenericRecord> rows = new ArrayList<>();
    List<String> literals = new ArrayList<>();
    for (int i = 0; i < ROWS; i++) {
      boolean ballast = i == 0 && side.equals("right");
      boolean hot = random.nextInt(8) == 0;
      boolean isNull = !ballast && random.nextInt(10) == 0;
      int n = hot ? 4 : random.nextInt(KeyType.VALUES);
      String tag =
          ballast
              ? Variant.BALLAST
              : hot
                  ? "a"
                  : List.of("a", "", "a名", "b" + random.nextInt(40))
                      .get(Math.min(3, random.nextInt(12)));
      GenericRecord row = (GenericRecord) avro.value(schema);
      row.put(name + "row", i);
      row.put(name + "tag", tag);
      row.put(name + "key", isNull ? null : key.value().apply(n));
      rows.add(row);
      literals.add(i + ", '" + tag + "', " + (isNull ? "null" : key.literal().apply(n)));
    }
    AvroFiles.write(path(side + ".avro"), schema, rows);
    db.create(
        name,
        "%srow integer, %stag varchar, %skey %s".formatted(name, name, name, key.sql()),
        literals);
    return rows;
  }

  private static String cells(List<GenericRecord> table, String number) {
    return cells(
        number.isEmpty()
            ? AvroFiles.row(table.get(0).getSchema())
            : table.get(Integer.parseInt(number)));
  }

  private static String cells(GenericRecord row) {
    return row.getSchema().getFields().stream()
        .map(field -> GenericData.get().toString(row.get(field.pos())) + "|")
        .collect(joining());
  }
}
