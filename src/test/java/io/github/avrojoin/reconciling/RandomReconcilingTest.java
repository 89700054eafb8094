package io.github.avrojoin.reconciling;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** On seeded random tables, diff and upsert agree with DuckDB, and one undoes the other. */
class RandomReconcilingTest extends Sandbox {
  private static final String COLUMNS =
      "a bigint, b varchar, n decimal(6,2), s varchar, seq bigint";
  private static final String SAME_KEY =
      " on o.a is not distinct from f.a and o.b is not distinct from f.b";

  private final Random random = new Random(11);
  private DuckDb duckDb;

  static Stream<String> plans() {
    return Stream.of(
        " --strategy broadcast",
        " --strategy broadcast -D avrojoin.task.bytes=1 -D"
            + " mapreduce.input.fileinputformat.split.maxsize=1500",
        " --reducers 3 --bloom on --skew on",
        " --reducers 2 -D avrojoin.task.bytes=1");
  }

  @BeforeEach
  void openDuckDb() throws SQLException {
    duckDb = new DuckDb();
  }

  @AfterEach
  void closeDuckDb() throws SQLException {
    duckDb.close();
  }

  private String orNull(Object value) {
    return random.nextInt(8) == 0 ? "" : value.toString();
  }

  private String values() {
    return orNull(random.nextInt(2) + ".50") + "," + orNull("x") + ",";
  }

  /** Most of 300 keys, of which some have a null. */
  private Stream<String> keys() {
    return IntStream.range(0, 300)
        .filter(key -> random.nextInt(5) > 0)
        .mapToObj(key -> (key < 3 ? "" : key / 3) + "," + List.of("", "p", "q").get(key % 3) + ",");
  }

  /** Writes a table as untyped text, and typed as Parquet. */
  private void table(String name, List<String> rows) throws Exception {
    write(name + ".csv", "a,b,n,s,seq", String.join("\n", rows));
    run("convert @%1$s.csv --types a=long,n=decimal(6,2),seq=long -o @%1$s.parquet".formatted(name))
        .succeeds();
    duckDb.createFromCsv(name, COLUMNS, rows);
  }

  @ParameterizedTest
  @MethodSource("plans")
  void aDiffFindsEachCellAndItsRowsTurnTheOldTableIntoTheNew(String plan) throws Exception {
    table("o", keys().map(key -> key + values() + "1").toList());
    table("f", keys().map(key -> key + values() + "1").toList());
    String cells =
        "select 'changed', o.a, o.b, '%1$s', o.%1$s::varchar, f.%1$s::varchar from o join f"
            + SAME_KEY
            + " where o.%1$s is distinct from f.%1$s union all ";
    run("diff @o.parquet @f.csv --on a,b --report @r.json" + plan)
        .prints(
            "change,a,b,column,old,new",
            duckDb.lines(
                cells.formatted("n")
                    + cells.formatted("s")
                    + "select 'removed', a, b, null, null, null from o anti join f"
                    + SAME_KEY
                    + " union all select 'added', a, b, null, null, null from f anti join o"
                    + SAME_KEY));
    assertThat(json("r.json").at("/diff/same").asLong())
        .isEqualTo(duckDb.count("(from o intersect from f)"));

    run("diff @o.parquet @f.csv --on a,b --rows -o @delta.avro" + plan).succeeds();
    run("upsert @o.parquet @delta.avro --on a,b --nulls-match --numeric-keys --delete-when"
            + " change='removed' --in-place"
            + plan)
        .succeeds();
    run("convert @o.parquet").prints("a,b,n,s,seq", duckDb.lines("from f"));
  }

  @ParameterizedTest
  @MethodSource("plans")
  void aDiffWithNoKeyCountsCopies(String plan) throws Exception {
    for (String name : List.of("o", "f")) {
      table(
          name,
          IntStream.range(0, 300)
              .mapToObj(row -> orNull(random.nextInt(9)) + ",p," + values() + "1")
              .toList());
    }
    run("diff @o.csv @f.parquet" + plan)
        .prints(
            "change,a,b,n,s,seq",
            duckDb.lines(
                "select 'removed', * from (from o except all from f) union all select 'added', *"
                    + " from (from f except all from o)"));
  }

  @ParameterizedTest
  @MethodSource("plans")
  void anUpsertIsAMergeAndMayBeRunAgain(String plan) throws Exception {
    table("o", keys().map(key -> key + values() + random.nextInt(30)).toList());
    table(
        "c",
        IntStream.range(0, 3)
            .boxed()
            .flatMap(
                round ->
                    keys()
                        .filter(key -> !key.matches(",.*|.*,,"))
                        .map(key -> key + values() + (3 * random.nextInt(10) + round)))
            .toList());
    String winners =
        "(from c qualify row_number() over (partition by a, b order by seq desc) = 1) f";
    String[] expected =
        duckDb.lines(
            "with applied as (select f.* from "
                + winners
                + " anti join o on o.a = f.a and o.b = f.b and o.seq > f.seq) select * from o anti"
                + " join applied using (a, b) union all from applied where s is not null");
    for (int run = 0; run < 2; run++) {
      run("upsert @o.parquet @c.csv --on a,b --order-by seq --delete-when 's is null' --in-place"
              + " --overwrite --report @r.json"
              + plan)
          .succeeds();
      run("convert @o.parquet").prints("a,b,n,s,seq", expected);
    }
    JsonNode again = json("r.json").get("upsert");
    assertThat(Stream.of("inserted", "updated", "deleted").map(name -> again.get(name).asLong()))
        .containsOnly(0L);
    assertThat(again.get("superseded").asLong())
        .isEqualTo(duckDb.count("c") - duckDb.count(winners));
  }
}
