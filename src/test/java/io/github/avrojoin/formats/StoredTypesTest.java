package io.github.avrojoin.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** Files that have their own types: how they merge, and what {@code --types} does to them. */
class StoredTypesTest extends Sandbox {
  private void duckDb(String name, String select) throws Exception {
    Files.createDirectories(path(name).getParent());
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("copy (select " + select + ") to '" + path(name) + "'");
    }
  }

  private void fixture(String name, String as) throws IOException {
    write(as, Files.readAllBytes(Path.of("src/test/resources/parquet", name + ".parquet")));
  }

  @Test
  void nanosecondsAreReadWholeOrCutOnlyWhenAsked() throws IOException {
    fixture("int96", "t.parquet");
    run("convert @t.parquet -o @out.csv").fails(1, "t.parquet", "--types t=timestamp-nanos");
    run("convert @t.parquet --types t=timestamp-nanos")
        .prints("id,t", "1,2023-11-14T22:13:20.123456789Z", "2,1969-12-31T23:59:59.999999999Z");
    run("convert @t.parquet --types t=timestamp")
        .prints("id,t", "1,2023-11-14T22:13:20.123456Z", "2,1969-12-31T23:59:59.999999Z");
    run("convert @t.parquet --types t=timestamp-nanos -o @t.avro").succeeds();
    run("convert @t.avro --types t=timestamp-millis")
        .prints("id,t", "1,2023-11-14T22:13:20.123Z", "2,1969-12-31T23:59:59.999Z");
    fixture("int96-nested", "n.parquet");
    run("convert @n.parquet -o @out.csv").fails(1, "--types s.t=timestamp-nanos");
    run("convert @n.parquet --types s.t=timestamp-nanos --select t=s.t")
        .prints("t", "2023-11-14T22:13:20.123456789Z", "1969-12-31T23:59:59.999999999Z");
  }

  @Test
  void aLongIsRoundedOnlyWhenAsked() throws Exception {
    duckDb("t/a.parquet", "9007199254740993 as n, [9007199254740993] as ns");
    duckDb("t/b.parquet", "1.5::double as n, [1.5::double] as ns");
    run("convert @t --select n -o @out.csv").fails(1, "a.parquet", "9007199254740993", "--types");
    run("convert @t --select ns -o @out.csv").fails(1, "9007199254740993", "--types ns=string");
    run("convert @t --select n --types n=string").prints("n", "9007199254740993", "1.5");
    run("convert @t --select n --types n=decimal(38,18)")
        .prints("n", "9007199254740993.000000000000000000", "1.500000000000000000");
    run("convert @t --types n=double --filter n=9007199254740992 --add one=1 --select one")
        .prints("one", "1");
    run("convert @t --select n --types n=long -o @out.csv").fails(1, "b.parquet", "1.5");
  }

  @Test
  void aGivenTypeSettlesAConflict() throws Exception {
    duckDb("t/a.parquet", "1.5::decimal(4,1) as p");
    duckDb("t/b.parquet", "2.25::decimal(6,2) as p");
    run("convert @t").fails(2, "a.parquet", "b.parquet", "--types");
    run("convert @t --types p=decimal(9,2)").prints("p", "1.50", "2.25");
    run("convert @t --types p=decimal(3,2)").fails(2, "cannot narrow");
  }

  @Test
  void namesMergeAcrossLetterCaseAndNothingElse() throws Exception {
    duckDb("t/a.parquet", "1 as id, 'Peru' as \"a/b\", {'X': 1, 'c/d': 2} as s");
    duckDb("t/b.parquet", "2 as ID, 'Chad' as a_b, {'c_d': 3, 'x': 4} as S");
    assertThat(run("convert @t --format jsonl").output().lines())
        .containsExactlyInAnyOrder(
            "{\"id\":1,\"a/b\":\"Peru\",\"s\":{\"X\":1,\"c/d\":2,\"c_d\":null},\"a_b\":null}",
            "{\"id\":2,\"a/b\":null,\"s\":{\"X\":4,\"c/d\":null,\"c_d\":3},\"a_b\":\"Chad\"}");
  }

  @Test
  void aColumnOfNullsTakesTheTypeOfTheValues() throws Exception {
    duckDb("t/a.parquet", "1 as id, null::double as note, null::double as n, null::date as never");
    duckDb("t/b.parquet", "2 as id, 'y' as note, 9007199254740993 as n, null::date as never");
    run("convert @t").prints("id,note,n,never", "1,,,", "2,y,9007199254740993,");
    duckDb("t/c.parquet", "3 as id, 1.5::double as note");
    run("convert @t").fails(2, "b.parquet", "c.parquet", "note");
  }

  @Test
  void textAndJsonMergeTheirNamesAlike() throws IOException {
    write("c/a.csv", "id,a/b,c d", "1,x,p");
    write("c/b.csv", "ID,a_b,c_d", "2,y,q");
    run("convert @c").prints("id,a/b,c d,a_b,c_d", "1,x,p,,", "2,,,y,q");
    write("j/a.jsonl", "{\"id\":1,\"a/b\":\"x\",\"s\":{\"k\":1},\"t\":1,\"T\":2}");
    write("j/b.jsonl", "{\"ID\":2,\"a_b\":\"y\",\"S\":{\"K\":2},\"T\":3}");
    assertThat(run("convert @j --format jsonl").output().lines())
        .containsExactlyInAnyOrder(
            "{\"id\":1,\"a/b\":\"x\",\"s\":{\"k\":1},\"t\":1,\"T\":2,\"a_b\":null}",
            "{\"id\":2,\"a/b\":null,\"s\":{\"k\":2},\"t\":null,\"T\":3,\"a_b\":\"y\"}");
  }
}
