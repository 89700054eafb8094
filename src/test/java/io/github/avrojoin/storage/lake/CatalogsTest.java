package io.github.avrojoin.storage.lake;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.avrojoin.AvroJoin;
import io.github.avrojoin.spec.JobFailedException;
import io.github.avrojoin.spec.JoinStep;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.spec.Upsert;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Iceberg tables by their names in a REST or JDBC catalog. */
class CatalogsTest extends Sandbox {
  private RestServer server;

  @BeforeEach
  void describeCatalogs() throws Exception {
    server = new RestServer(folder);
    write("rest.properties", "type=rest", "uri=" + server.uri(), "token=" + RestServer.TOKEN);
    write(
        "jdbc.properties",
        "type=jdbc",
        "uri=jdbc:sqlite:" + path("jdbc.db"),
        "warehouse=" + path("lake"));
    write("a.csv", "id,region", "1,north", "2,south");
  }

  @AfterEach
  void stop() throws Exception {
    server.stop();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rest", "jdbc"})
  void aTableIsCreatedChangedAndRead(String kind) throws IOException {
    String table = "iceberg:shop.stock --catalog @" + kind + ".properties";
    run("convert @a.csv --append -o " + table).fails(2, "has no iceberg:shop.stock");
    run("convert @a.csv --partition-by region -o " + table).succeeds();
    run("convert @a.csv -o " + table).fails(2, "already exists");
    run("convert @a.csv --add id=id+2 --append -o " + table).succeeds();
    write("c.csv", "id,region,n", "1,west,9");
    run("upsert " + table + " @c.csv --on id --add-columns n --in-place --report @report.json")
        .succeeds();
    run("convert " + table).prints("id,region,n", "1,west,9", "2,south,", "3,north,", "4,south,");
    assertThat(read("report.json")).contains("iceberg:shop.stock").doesNotContain(RestServer.TOKEN);
    run("convert @a.csv --overwrite -o " + table).succeeds();
    run("convert " + table).prints("id,region,n", "1,north,", "2,south,");
    run("convert " + table.replace("stock", "nothing")).fails(2, "no such table");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rest", "jdbc"})
  void anUpsertLosesToARival(String kind) {
    String table = "iceberg:shop.stock --catalog @" + kind + ".properties";
    run("convert @a.csv -o " + table).succeeds();
    Table base = Table.at("iceberg:shop.stock").withCatalog(path(kind + ".properties").toString());
    Table changes =
        RacingWritersTest.rowsAfter(
            "id,region\n1,lost\n",
            () -> run("convert @a.csv --add id=id+2 --append -o " + table).succeeds());
    assertThatThrownBy(
            () ->
                AvroJoin.using(new Configuration())
                    .upsert(Upsert.of(base, JoinStep.of(changes).on("id")), Output.inPlace()))
        .isInstanceOf(JobFailedException.class)
        .hasMessageContaining("another writer");
    run("convert " + table).prints("id,region", "1,north", "2,south", "3,north", "4,south");
  }

  @Test
  void aJobFileJoinsTwoCatalogsIntoOne() throws IOException {
    run("convert @a.csv -o iceberg:a.b.c --catalog @jdbc.properties").succeeds();
    run("convert @a.csv --filter id=2 -o iceberg:shop.some --catalog @rest.properties").succeeds();
    write(
        "job.yaml",
        "tables:",
        "  all: {path: 'iceberg:a.b.c', catalog: jdbc.properties}",
        "  some: {path: 'iceberg:shop.some', catalog: rest.properties}",
        "from: all",
        "joins:",
        "  - {table: some, on: id, type: anti}",
        "output: iceberg:shop.others",
        "catalog: rest.properties");
    run("run @job.yaml").succeeds();
    run("convert iceberg:shop.others --catalog @rest.properties").prints("id,region", "1,north");
  }

  @Test
  void aDatabaseWithSeveralCatalogsNeedsAName() throws IOException {
    for (String name : List.of("one", "two")) {
      write("named.properties", read("jdbc.properties"), "name=" + name);
      run("convert @a.csv -o iceberg:shop." + name + " --catalog @named.properties").succeeds();
      Run unnamed = run("convert iceberg:shop.one --catalog @jdbc.properties");
      if (name.equals("one")) {
        unnamed.succeeds();
      } else {
        unnamed.fails(2, "one, two", "name=");
      }
    }
  }

  @Test
  void noMessageShowsASecret() throws IOException {
    write("wrong.properties", "uri=" + server.uri(), "token=hunter2");
    write("driverless.properties", "uri=jdbc:none:shop?user=ann&password=hunter2");
    for (String call :
        List.of(
            "convert iceberg:a.b --catalog @wrong.properties",
            "convert @a.csv -o iceberg:a.b --catalog @wrong.properties",
            "convert iceberg:a.b --catalog @driverless.properties")) {
      Run failed = run(call + " --verbose");
      assertThat(failed.status()).isEqualTo(1);
      assertThat(failed.err()).contains("***").doesNotContain("hunter2");
    }
  }

  @Test
  void wrongCallsAreNamed() throws IOException {
    run("convert iceberg:shop.stock").fails(2, "--catalog");
    run("convert iceberg:stock --catalog @jdbc.properties").fails(2, "NAMESPACE.TABLE");
    run("convert iceberg:shop.stock --catalog @none.properties").fails(2, "none.properties");
    run("convert @a.csv --catalog @jdbc.properties").fails(2, "--catalog is for");
    run("convert @a.csv -o iceberg:shop.stock --catalog @jdbc.properties --format delta")
        .fails(2, "disagrees");
    run("convert @a.csv --rejects iceberg:shop.bad").fails(2, "only -o");
    write("hive.properties", "type=hive");
    run("convert iceberg:shop.stock --catalog @hive.properties").fails(2, "type=rest", "type=jdbc");
  }
}
