package io.github.avrojoin.reconciling;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An upsert's Parquet result has its base's types and metadata. DuckDB is the witness. */
class ParquetUpsertTest extends Sandbox {
  private static final String IN_PLACE = "upsert @t.parquet @ch.csv --on id --in-place";

  private void fixture(String name, String as) throws IOException {
    write(as, Files.readAllBytes(Path.of("src/test/resources/parquet", name + ".parquet")));
  }

  private List<String> ask(String sql) throws SQLException {
    try (DuckDb duckDb = new DuckDb()) {
      return List.of(duckDb.lines(sql.replace("@", "'" + path("t.parquet") + "'")));
    }
  }

  private void create(String name, String select) throws Exception {
    Files.createDirectories(path(name).getParent());
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("copy (select " + select + ") to '" + path(name) + "'");
    }
  }

  private List<String> footer() throws SQLException {
    return Stream.concat(
            ask("select s::varchar from parquet_schema(@) s").stream(),
            ask("select key::varchar, value::varchar from parquet_kv_metadata(@)").stream())
        .toList();
  }

  private JsonNode property(String key) throws Exception {
    return new ObjectMapper()
        .readTree(
            ask("select decode(value) from parquet_kv_metadata(@) where decode(key) = '"
                    + key
                    + "'")
                .get(0));
  }

  @Test
  void duckDbFindsItsOwnTypes() throws Exception {
    create(
        "t.parquet",
        "1 id, 'a' v, 200::utinyint u, -3::tinyint s, 4000000000::uinteger w, '{\"x\":1}'::json j,"
            + " map {1: 'x'} m, interval 3 day i, {'n': [7::usmallint]} r");
    List<String> before = footer();
    write("ch.csv", "id,v,w", "1,b,4000000001", "2,c,1");
    run(IN_PLACE).succeeds();
    assertThat(footer()).isEqualTo(before);
    assertThat(ask("select t::varchar from @ t where w > 5"))
        .containsExactly(
            "{'id': 1, 'v': b, 'u': 200, 's': -3, 'w': 4000000001, 'j': '{\"x\":1}', 'm': {1=x},"
                + " 'i': 3 days, 'r': {'n': [7]}}");
    assertThat(ask("select id from @ where w < 5")).containsExactly("2");
  }

  @ParameterizedTest
  @CsvSource({
    "u,256,uint8",
    "u,-1,uint8",
    "s,128,int8",
    "s,-129,int8",
    "w,4294967296,uint32",
    "b,-1,uint64",
    "j,{x,JSON"
  })
  void aValueMustFitTheStoredType(String column, String value, String type) throws Exception {
    create(
        "t.parquet", "1 id, 1::utinyint u, 1::tinyint s, 1::uinteger w, 1::ubigint b, '1'::json j");
    byte[] before = Files.readAllBytes(path("t.parquet"));
    write("ch.csv", "id," + column, "1," + value);
    run(IN_PLACE).fails(1, value, type);
    assertThat(path("t.parquet")).hasBinaryContent(before);
  }

  @Test
  void arrowsTypesAndFieldIdsStay() throws Exception {
    fixture("arrow-types", "t.parquet");
    List<String> before = footer();
    write("ch.csv", "id,half", "2,-0.1");
    run(IN_PLACE).succeeds();
    assertThat(footer()).isEqualTo(before);
    run("convert @t.parquet")
        .prints(
            "id,half,big,zoned,clock,price",
            "1,1.5,18446744073709551615,1970-01-01T00:00:00Z,00:00:00.000001,-1.50",
            "2,-0.099975586,1,1970-01-01T00:00:00.000001Z,00:00:00.000002,2.00");
  }

  @Test
  void int96KeepsItsNanoseconds() throws Exception {
    fixture("int96", "t.parquet");
    List<String> before = footer();
    write("ch.csv", "id", "3");
    run(IN_PLACE).fails(1, "--types");
    run(IN_PLACE + " --left-types t=timestamp-nanos").succeeds();
    assertThat(footer()).isEqualTo(before);
    run("convert @t.parquet --types t=timestamp-nanos")
        .prints(
            "id,t", "1,2023-11-14T22:13:20.123456789Z", "2,1969-12-31T23:59:59.999999999Z", "3,");
  }

  @Test
  void anAddedColumnLeavesTheUnitsInArrowsSchema() throws Exception {
    fixture("duration-s", "t.parquet");
    fixture("duration-ms", "other.parquet");
    write("ch.csv", "id,note", "1,x");
    run(IN_PLACE + " --add-columns note").succeeds();
    run("convert @t.parquet").prints("id,d,note", "1,5,x");
    run("convert @*.parquet").fails(2, "other.parquet", "t.parquet", "duration[ms]", "duration[s]");
    run("upsert @t.parquet @other.parquet --on id").fails(2, "duration[ms]", "duration[s]");
    run("join @t.parquet @other.parquet --on d").fails(2, "duration[ms]", "duration[s]");
    run("upsert @t.parquet @other.parquet --on id --right-add d=d*2").prints("id,d,note", "1,10,x");
  }

  @Test
  void pandasRangeFollowsTheRows() throws Exception {
    fixture("pandas", "t.parquet");
    write("ch.csv", "id,v", "3,c");
    run(IN_PLACE).succeeds();
    assertThat(property("pandas").get("index_columns"))
        .hasToString("[{\"kind\":\"range\",\"name\":null,\"start\":0,\"stop\":3,\"step\":1}]");
  }

  @ParameterizedTest
  @CsvSource({"pandas-range,index", "pandas-ordered,categories"})
  void whatCannotBeKeptIsRefusedInPlace(String name, String cause) throws Exception {
    fixture(name, "t.parquet");
    write("ch.csv", "id,v", "3,a");
    run(IN_PLACE).fails(2, "--in-place", cause);
    run("upsert @t.parquet @ch.csv --on id -o @new.parquet").succeeds();
    run("convert @new.parquet").prints("id,v", "1,a", "2,b", "3,a");
  }

  @Test
  void geoKeepsItsBoxUntilAGeometryMayChange() throws Exception {
    fixture("geo", "t.parquet");
    List<String> before = footer();
    write("ch.csv", "id,v", "1,c");
    run(IN_PLACE).succeeds();
    assertThat(footer()).isEqualTo(before);
    create("ch.parquet", "1 id, from_hex('010100000000000000000022400000000000002240') geometry");
    run("upsert @t.parquet @ch.parquet --on id --in-place").succeeds();
    assertThat(property("geo").at("/columns/geometry"))
        .hasToString("{\"encoding\":\"WKB\",\"geometry_types\":[]}");
  }

  @Test
  void geometriesOfTwoSystemsAreNoTable() throws IOException {
    fixture("geo", "t/a.parquet");
    fixture("geo-mercator", "t/b.parquet");
    run("convert @t").fails(2, "b.parquet", "EPSG:3857");
  }

  @Test
  void sparkKeepsItsCalendarAndSeesAnAddedColumn() throws Exception {
    fixture("spark-2", "t.parquet");
    write("ch.csv", "id,note", "1,x");
    run(IN_PLACE + " --add-columns note").succeeds();
    assertThat(ask("select day::varchar from @")).containsExactly("1500-01-10");
    assertThat(property("org.apache.spark.sql.parquet.row.metadata").findValuesAsText("type"))
        .containsExactly("struct", "long", "date", "string");
  }

  @Test
  void aFoldersFilesMustAgreeUnlessTheyHaveNoValue() throws Exception {
    create("t/a.parquet", "1 id, null::double n");
    create("t/b.parquet", "2 id, 7::tinyint n");
    write("t/_SUCCESS", new byte[0]);
    write("ch.csv", "id,n", "1,8");
    run("upsert @t @ch.csv --on id --in-place").succeeds();
    assertThat(ask("select id, n, typeof(n) from '" + path("t") + "/*.parquet'"))
        .containsExactlyInAnyOrder("1,8,TINYINT", "2,7,TINYINT");
    create("t/c.parquet", "3 id, 300 n");
    run("upsert @t @ch.csv --on id --in-place").fails(2, "\"n\" would not keep its Parquet type");
  }
}
