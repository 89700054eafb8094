package io.github.avrojoin.databases;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.cli.InProcess;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqliteTest extends Sandbox {
  private void create(String file, String script) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + path(file).toUri());
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }

  private Run query(String sql) {
    return run(List.of("convert", path("shop.db").toString(), "--query", sql));
  }

  @BeforeEach
  void createShop() throws SQLException, IOException {
    create(
        "shop.db",
        """
        create table item(id integer, name text, price numeric(6,2));
        insert into item values (1, 'bolt', 2), (2, '', 0.1), (3, null, null);
        create table "order ""lines\"""("item id" integer, "select" text);
        insert into "order ""lines\""" values (1, '007'), (1, 'x'), (9, 'y');
        create view cheap as select id from item where price < 1;\
        """);
    write("item.csv", "id,name,price", "1,bolt,2.5", "2,\"\",0.1", "4,nut,7");
  }

  @Test
  void isATableInEveryCommand() throws IOException {
    run("convert @shop.db --table item")
        .prints("id,name,price", "1,bolt,2.00", "2,\"\",0.10", "3,,");
    run("join @shop.db @shop.db --table item --right-table 'order \"lines\"' --on 'id=item id'"
            + " --select name,select")
        .prints("name,select", "bolt,007", "bolt,x");
    run("join @shop.db @shop.db --table item --right-query 'select 2 as id, 5 as n' --on id"
            + " --select id,n")
        .prints("id,n", "2,5");
    run("join @shop.db @shop.db --table item --on id --select id,left.name,right.price")
        .prints("id,name,price_right", "1,bolt,2.00", "2,\"\",0.10", "3,,");
    run("diff @shop.db @item.csv --table item --on id")
        .prints(
            "change,id,column,old,new", "changed,1,price,2.00,2.5", "removed,3,,,", "added,4,,,");
    run("upsert @shop.db @item.csv --table item --on id")
        .prints("id,name,price", "1,bolt,2.50", "2,\"\",0.10", "3,,", "4,nut,7.00");
    run("upsert @item.csv @shop.db --table item --on id --in-place").succeeds();
    assertFile("item.csv", "id,name,price", "1,bolt,2.00", "2,\"\",0.10", "3,,", "4,nut,7");
    assertThat(run("keys @shop.db @item.csv --table item --format csv").output()).contains("\nid,");
    assertThat(run("inspect @shop.db --table item --profile").output())
        .contains("item in ", "SQLite", "3 rows", "decimal(6,2)", "bolt")
        .doesNotContain("Avro");
    assertThat(run("join @shop.db @item.csv --table item --on id --explain").output())
        .contains("3 rows");
    run("convert @shop.db --table item --agg n=count(*)").prints("n", "3");
    run("convert @shop.db --table item --where price>1 --select name -D avrojoin.hadoop.jobs=true")
        .prints("name", "bolt");
  }

  @Test
  void theApiAndTheReportKnowIt() throws IOException {
    Report report =
        AvroJoin.using(new Configuration())
            .convert(
                Table.at("jdbc:sqlite:" + path("shop.db")).withQuery("select id from cheap"),
                Output.to(path("out.csv").toString()).withReport(path("r.json").toString()));
    assertThat(report.rowsWritten()).isEqualTo(1);
    assertFile("out.csv", "id", "2");
    assertThat(read("r.json")).contains("\"sqlite\"");
  }

  @Test
  void aNamePicksATableAndIsNeverSql() throws Exception {
    run("convert @shop.db --table CHEAP").prints("id", "2");
    run("convert @shop.db --table main.\"cheap\"").prints("id", "2");
    run("convert @shop.db").fails(2, "--table", "cheap", "item", "order \"lines\"");
    run("convert @shop.db --table itme").fails(2, "no table", "Did you mean");
    run("convert @shop.db --table 'item where id = 1'").fails(2, "no table");
    create(
        "one ?%.x",
        "create table only_one(a integer primary key autoincrement); insert into only_one values"
            + " (5); create view v as select 1");
    run("convert '@one ?%.x'").prints("a", "5");
    assertThat(InProcess.run(words("convert -"), Files.readAllBytes(path("one ?%.x"))).output())
        .isEqualTo("a\n5\n");
  }

  @Test
  void aQueryChangesNothing() throws IOException {
    byte[] before = Files.readAllBytes(path("shop.db"));
    query("-- it's; one\nselect id, id, ';' as s from item order by id desc limit 1; -- done")
        .prints("id,id_2,s", "3,3,;");
    query("delete from item returning id").fails(2, "one SELECT");
    query("select 1; delete from item").fails(2, "one SELECT");
    query("with t as (select 1) delete from item returning id").fails(2, "Cannot read");
    query("select nothing_here from item").fails(2, "nothing_here");
    run("upsert @shop.db @item.csv --table item --on id --in-place").fails(2, "only reads");
    run("convert @shop.db --table item --query 'select 1'").fails(2, "do not go together");
    run("convert @item.csv --table item").fails(2, "--table is for databases");
    run("convert @shop.db --table item --delimiter ;").fails(2, "is SQLite");
    assertThat(path("shop.db")).hasBinaryContent(before);
  }

  @Test
  void aColumnHasTheTypeOfAllItsValues() throws Exception {
    create(
        "t.db",
        """
        create table t(i, r, s, b, mixed integer, day date, fine decimal(4,1), nothing_yet real);
        insert into t values (9223372036854775807, 0.30000000000000004, '007', x'00ff', 1, '2024-01-31', 1.25, null),
          (-1, 1e300, 'é', x'', 'n/a', '2024-02-01', 2, null), (null, null, null, null, 0.5, null, null, null)\
        """);
    run("convert @t.db --all-strings --format jsonl --sort-by mixed").succeeds();
    assertThat(run("convert @t.db --format jsonl").output().replace('"', '\'').lines())
        .containsExactly(
            "{'i':9223372036854775807,'r':0.30000000000000004,'s':'007','b':'AP8=','mixed':'1','day':'2024-01-31','fine':'1.25','nothing_yet':null}",
            "{'i':-1,'r':1.0E300,'s':'é','b':'','mixed':'n/a','day':'2024-02-01','fine':'2','nothing_yet':null}",
            "{'i':null,'r':null,'s':null,'b':null,'mixed':'0.5','day':null,'fine':null,'nothing_yet':null}");
    assertThat(run("inspect @t.db").output())
        .containsPattern("mixed +text \\(untyped\\)")
        .containsPattern("s +string")
        .containsPattern("nothing_yet +double");
    assertThat(run("inspect @t.db --infer-types").output()).containsPattern("day +date");
    run("convert @t.db --types fine=decimal(5,2) --select fine,mixed")
        .prints("fine,mixed", "1.25,1", "2.00,n/a", ",0.5");
    run("convert @t.db --filter fine>1.5 --select day").prints("day", "2024-02-01");
    run("convert @t.db --types mixed=long").fails(1, "mixed");
  }

  @Test
  void onlyNeededColumnsAreRead() throws Exception {
    create("t.db", "create table t(id, broken); insert into t values (1, cast(x'41ff' as text))");
    run("convert @t.db --select id").prints("id", "1");
    run("convert @t.db").fails(1, "\"broken\"", "not UTF-8");
    // A call that is wrong anyway fetches nothing.
    run("convert @t.db -o @item.csv").fails(2, "--overwrite");
  }

  @Test
  void aJobFileKeepsParametersAsValues() throws IOException {
    write(
        "job.yaml",
        "tables:",
        "  a: {path: shop.db, table: item}",
        "  b:",
        "    path: shop.db",
        "    query: |",
        "      -- the buyer's choice",
        "      select id from item where name = ${name}",
        "from: a",
        "joins: [{table: b, on: id}]",
        "select: id");
    run("run @job.yaml --param name=bolt").prints("id", "1");
    run(List.of("run", path("job.yaml").toString(), "--param", "name=name or '1'='1'"))
        .prints("id");
    run("run @job.yaml --param name=a\\").fails(2, "backslash");
  }

  @Test
  void aDamagedFileOrOneAmongOthersIsRefused() throws IOException {
    write("cut.db", Arrays.copyOf(Files.readAllBytes(path("shop.db")), 200));
    run("convert @cut.db").fails(2, "Cannot read", "malformed");
    run("convert @*.db").fails(2, "must be its table's only file");
  }

  @Test
  void anyOtherDriverServesToo() throws SQLException {
    String url = "jdbc:duckdb:" + path("shop.duckdb");
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          create table "a b" as select 1 as i, 12.30::decimal(6,2) as d, true as b, date '1500-03-01' as day, timestamp '2024-03-10 02:30:00.000001' as t,
            timestamptz '2024-01-01 00:00:00+01' as z, time '17:45:00' as clock, 'x' as s, 18446744073709551615::ubigint as u, null::int as n\
          """);
    }
    run(List.of("convert", url))
        .prints(
            "i,d,b,day,t,z,clock,s,u,n",
            "1,12.30,true,1500-03-01,2024-03-10T02:30:00.000001,2023-12-31T23:00:00Z,17:45:00,x,18446744073709551615,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void itFillsAndUpdatesALakeTable(String format) throws SQLException {
    run("convert @shop.db --table item -o @lake --format " + format).succeeds();
    create(
        "shop.db",
        "update item set price = 3 where id = 1; delete from item where id > 1; insert into item"
            + " values (7, 'nut', 1)");
    run("upsert @lake @shop.db --table item --on id --delete-missing --in-place").succeeds();
    run("convert @lake").prints("id,name,price", "1,bolt,3.00", "7,nut,1.00");
  }

  @Test
  void amountsThatMixIntegersAndRealsHaveNoExponent() throws Exception {
    create(
        "n.db",
        "create table t(id integer, amount numeric); insert into t values (1, 5.00), (2,"
            + " 12345678.9), (3, 0.0005), (4, 1e300)");
    run("convert @n.db").prints("id,amount", "1,5", "2,12345678.9", "3,0.0005", "4,1.0E300");
  }
}
