package io.github.avrojoin.storage.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** New tables and new versions, in both formats. */
class LakeWritingTest extends Sandbox {
  private void create(String format) throws IOException {
    write("a.csv", "id,region,n", "1,north,5", "2,south,6", "3,east,7", "4,,8");
    run("convert @a.csv -o @t --partition-by region --format " + format).succeeds();
  }

  private Run table() {
    return run("convert @t");
  }

  private void assertUnchanged() {
    table().prints("id,region,n", "1,north,5", "2,south,6", "3,east,7", "4,,8");
  }

  private Set<String> files(String ending) throws IOException {
    try (Stream<Path> all = Files.walk(path("t"))) {
      return all.filter(Files::isRegularFile)
          .map(file -> path("t").relativize(file).toString())
          .filter(name -> name.endsWith(ending))
          .collect(Collectors.toSet());
    }
  }

  private String firstSnapshot(String format) throws IOException {
    return format.equals("delta")
        ? "0"
        : json("t/metadata/v1.metadata.json").get("current-snapshot-id").asText();
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void versionsAreAddedAndTheFirstStaysReadable(String format) throws IOException {
    create(format);
    write("b.csv", "N,id", "09,5");
    run("convert @b.csv -o @t --append").succeeds();
    table().prints("id,region,n", "1,north,5", "2,south,6", "3,east,7", "4,,8", "5,,9");
    run("convert @t --filter id>3 --add n=n*2 -o @t --overwrite").succeeds();
    table().prints("id,region,n", "4,,16", "5,,18");
    run("convert @t --limit 0 -o @t --overwrite").succeeds();
    table().prints("id,region,n");
    run("upsert @t @b.csv --on id --in-place").succeeds();
    table().prints("id,region,n", "5,,9");
    run("convert @t --snapshot " + firstSnapshot(format))
        .prints("id,region,n", "1,north,5", "2,south,6", "3,east,7", "4,,8");
  }

  @ParameterizedTest
  @CsvSource({"delta,false", "iceberg,false", "delta,true", "iceberg,true"})
  void anUpsertWritesOnlyTheFilesThatHoldAChangedKey(String format, boolean hadoop)
      throws IOException {
    create(format);
    Set<String> before = files(".parquet");
    write("c.csv", "id,region,n,op", "1,north,50,U", "2,south,,D", "9,west,1,I");
    String upsert =
        "-D avrojoin.hadoop.jobs="
            + hadoop
            + " upsert @t @c.csv --on id --delete-when n<0 --right-add n=coalesce(n,-1) --ignore op"
            + " --in-place";
    run(upsert).succeeds();
    table().prints("id,region,n", "1,north,50", "3,east,7", "4,,8", "9,west,1");
    assertThat(
            files(".parquet").stream()
                .filter(file -> !before.contains(file))
                .map(file -> file.replaceAll(".*=|/.*", "")))
        .containsExactlyInAnyOrder("north", "west");
    Set<String> after = files("");
    assertThat(run(upsert).succeeds().err()).contains("no new version");
    assertThat(files("")).isEqualTo(after);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void aColumnIsAddedWithoutWritingTheOtherFiles(String format) throws IOException {
    create(format);
    write("c.csv", "id,full name", "1,Ada");
    run("upsert @t @c.csv --on id --in-place --add-columns 'full name'").succeeds();
    table().prints("id,region,n,full name", "1,north,5,Ada", "2,south,6,", "3,east,7,", "4,,8,");
    assertThat(files(".parquet")).hasSize(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void missingKeysAreDeleted(String format) throws IOException {
    create(format);
    write("all.csv", "id,region,n", "1,north,5", "4,,8");
    run("upsert @t @all.csv --on id --delete-missing --in-place").succeeds();
    table().prints("id,region,n", "1,north,5", "4,,8");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void aHistoryGrowsInPlaceAndOnlyOnce(String format) throws IOException {
    write(
        "h.csv",
        "id,city,since,until",
        "1,Oslo,2024-01-01,",
        "2,Rome,2024-01-01,",
        "3,Bern,2024-01-01,");
    run("convert @h.csv --types until=date -o @t --partition-by city --format " + format)
        .succeeds();
    write("moves.csv", "id,city,day", "1,Riga,2024-02-01");
    run("upsert @t @moves.csv --on id --history since,until --at day --in-place").succeeds();
    assertThat(files(".parquet")).hasSize(5);
    write("all.csv", "id,city", "1,Riga", "3,Bern");
    List<String> daily =
        List.of(
            "upsert",
            path("t").toString(),
            path("all.csv").toString(),
            "--on",
            "id",
            "--history",
            "since,until",
            "--at",
            "date '2024-03-01'",
            "--delete-missing",
            "--in-place");
    run(daily).succeeds();
    Set<String> after = files("");
    run(daily).succeeds();
    assertThat(files("")).isEqualTo(after);
    table()
        .prints(
            "id,city,since,until",
            "1,Oslo,2024-01-01,2024-02-01",
            "1,Riga,2024-02-01,",
            "2,Rome,2024-01-01,2024-03-01",
            "3,Bern,2024-01-01,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void textIsReadByItsOwnFormatsIntoTheTypesOfTheTable(String format) throws IOException {
    write("a.csv", "day,price", "2024-01-31,1.25");
    run("convert @a.csv -o @t --append --format " + format).succeeds();
    write("b.csv", "day;price", "01/02/2024;1.234,5");
    run("convert @b.csv --date-format dd/MM/yyyy --decimal-comma -o @t --append --format " + format)
        .succeeds();
    run("convert @b.csv --select price --decimal-comma --add price=price*2 -o @t --append")
        .succeeds();
    table().prints("day,price", "2024-01-31,1.25", "2024-02-01,1234.50", ",2469.00");
  }

  @ParameterizedTest
  @CsvSource({
    "delta,",
    "iceberg,",
    "delta,'name,day,seen,clock,price,even,ratio'",
    "iceberg,'name,day,seen,clock,price,even,ratio,raw'"
  })
  void everyTypeComesBackAlsoFromAPartition(String format, String partitionBy) throws SQLException {
    try (DuckDb db = new DuckDb()) {
      db.execute("copy (" + Samples.everyType(0, 6) + ") to '" + path("in.parquet") + "'");
      run("convert @in.parquet -o '"
              + path("a b%20é")
              + "' --format "
              + format
              + (partitionBy == null ? "" : " --partition-by " + partitionBy))
          .succeeds();
      run("convert '" + path("a b%20é") + "' -o @out.parquet").succeeds();
      assertThat(Samples.rows(db, "'" + path("out.parquet") + "'"))
          .hasSize(6)
          .isEqualTo(Samples.rows(db, "'" + path("in.parquet") + "'"));
    }
  }

  @Test
  void icebergTellsTheEmptyPartitionFromNullAndDeltaRefusesIt() throws IOException {
    write("a.jsonl", "{\"id\":1,\"k\":\"\"}", "{\"id\":2,\"k\":null}");
    run("convert @a.jsonl -o @t --format delta --partition-by k")
        .fails(1, "empty string", "nullif");
    run("convert @a.jsonl -o @t --format iceberg --partition-by k").succeeds();
    table().prints("id,k", "1,\"\"", "2,");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void statisticsLetAReaderSkipFiles(String format) throws IOException, SQLException {
    try (DuckDb db = new DuckDb()) {
      for (int first : new int[] {0, 100}) {
        db.execute(
            "copy (" + Samples.everyType(first, first + 6) + ") to '" + path("in.parquet") + "'");
        run("convert @in.parquet -o @t --append --format " + format).succeeds();
      }
    }
    for (String condition :
        List.of(
            "id >= 105",
            "price > 130.5",
            "day > 2024-06-10",
            "seen >= 2024-03-05T09:00:00.000999Z",
            "full name > n4")) {
      run("convert @t --where '" + condition + "' --select id --report @r.json --overwrite")
          .prints("id", condition.startsWith("full") ? "5" : "105");
      assertThat(json("r.json").get("rows_read").asLong()).as(condition).isEqualTo(6);
    }
  }

  @Test
  void deltaGetsACheckpointEveryTenVersions() throws IOException {
    write("a.csv", "id", "1");
    for (int version = 0; version <= 11; version++) {
      run("convert @a.csv -o @t --append --format delta").succeeds();
    }
    assertThat(list("t/_delta_log"))
        .contains("00000000000000000010.checkpoint.parquet", "_last_checkpoint");
    Files.delete(path("t/_delta_log/00000000000000000000.json"));
    run("convert @t --agg n=count(*)").prints("n", "12");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void whatDoesNotFitChangesNothing(String format) throws IOException {
    create(format);
    Set<String> before = files("");
    write("bad.csv", "id,region,n", "5,west,1", "6,west,many");
    write("wide.csv", "id,colour", "5,red");
    write("fine.csv", "id", "5");
    run("convert @bad.csv -o @t --append").fails(1, "many", "\"n\"");
    run("convert @wide.csv -o @t --overwrite").fails(2, "colour", "--drop");
    run("convert @fine.csv -o @t").fails(2, "already exists", "--append");
    run("convert @fine.csv -o @t --append --overwrite").fails(2, "contradict");
    run("convert @fine.csv -o @t --append --format parquet").fails(2, "--format parquet disagrees");
    run("convert @fine.csv -o @t --append --partition-by id").fails(2, "partitioned by region");
    run("convert @fine.csv -o @t --append --record-name R").fails(2, "--record-name");
    run("convert @fine.csv -o @t --append --rejects @t/bad.csv").fails(2, "past its log");
    run("convert @fine.csv -o @t/inner --format delta").fails(2, "past its log");
    run("upsert @t @fine.csv --on id --in-place --left-where id>1").fails(2, "would lose");
    run("upsert @t @fine.csv --on id --in-place --left-snapshot " + firstSnapshot(format))
        .fails(2, "would lose");
    run("upsert @t @fine.csv --on id --in-place --append").fails(2, "--append");
    assertThat(run("convert @fine.csv -o @t --overwrite --expect-rows 2..").status()).isEqualTo(3);
    assertThat(files("")).isEqualTo(before);
    assertUnchanged();
  }

  @Test
  void aCallThatNamesNoTableIsRefused() throws IOException {
    write("a.csv", "id,ID", "1,2");
    run("convert @a.csv --format delta").fails(2, "-o FOLDER");
    run("convert @a.csv -o @x.parquet --format iceberg").fails(2, "disagrees");
    run("convert @a.csv -o @x.csv --append").fails(2, "is none");
    run("convert @a.csv --append").fails(2, "-o TABLE");
    run("convert @a.csv -o @t --format delta").fails(2, "duplicate", "id");
    write("t/notes.txt", "mine");

    run("convert @a.csv -o @t --format iceberg --overwrite").fails(2, "_SUCCESS");
    run("convert @a.csv -o @t --format iceberg --append").fails(2, "something else");
    assertThat(list("")).containsExactly("a.csv", "t");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          checkConstraints    | delta.constraints.positive         | n > 0   | checkConstraints | false
          changeDataFeed      | delta.enableChangeDataFeed         | true    | change feed      | true
          appendOnly          | delta.appendOnly                   | true    | appendOnly       | true
          allowColumnDefaults | owner                              | ann     | allowColumnDefaults | false
          appendOnly          | delta.universalFormat.enabledFormats | hudi  | universalFormat  | false
          fromTheFuture       | owner                              | ann     | fromTheFuture    | false
          """)
  void aDeltaFeatureThatIsNotHonouredIsRefusedByName(
      String feature, String key, String value, String name, boolean appends) throws IOException {
    create("delta");
    String first = "t/_delta_log/00000000000000000000.json";
    write(
        first,
        read(first)
            .strip()
            .replaceFirst(
                "\"minWriterVersion\":2[^}]*",
                "\"minWriterVersion\":7,\"writerFeatures\":[\"" + feature + "\"]")
            .replace(
                "\"configuration\":{}", "\"configuration\":{\"" + key + "\":\"" + value + "\"}"));
    write("c.csv", "id,n", "1,-1");
    run("upsert @t @c.csv --on id --in-place").fails(2, name);
    run("convert @c.csv -o @t --overwrite").fails(2, name);
    assertUnchanged();
    assertThat(run("convert @c.csv -o @t --append").status()).isEqualTo(appends ? 0 : 2);
  }

  @ParameterizedTest
  @CsvSource({
    "delta,id",
    "iceberg,id",
    "delta,code",
    "iceberg,code",
    "delta,'day,id'",
    "iceberg,'day,id'"
  })
  void anUpsertOpensNoFileWhoseKeysLieElsewhere(String format, String key) throws IOException {
    write(
        "a.csv",
        "id,code,day,n",
        "-5,a,2024-01-01,1",
        "9,b,2024-01-01,1",
        "10,c,2024-01-02,2",
        "99,d,2024-01-02,2",
        "100,e,2024-01-03,3");
    run("convert @a.csv -o @t --partition-by n --format " + format).succeeds();
    Map<Path, byte[]> saved = new HashMap<>();
    for (String name : files(".parquet")) {
      if (!name.contains("n=2")) {

        byte[] bytes = Files.readAllBytes(path("t/" + name));
        saved.put(path("t/" + name), bytes);
        write("t/" + name, new byte[bytes.length]);
      }
    }
    write("c.csv", "id,code,day,n", "10,c,2024-01-02,7", "99,d,2024-01-02,8");
    run("upsert @t @c.csv --in-place --expect-rows 5..5 --on " + key).succeeds();
    for (Map.Entry<Path, byte[]> file : saved.entrySet()) {
      Files.write(file.getKey(), file.getValue());
    }
    table()
        .prints(
            "id,code,day,n",
            "-5,a,2024-01-01,1",
            "9,b,2024-01-01,1",
            "10,c,2024-01-02,7",
            "99,d,2024-01-02,8",
            "100,e,2024-01-03,3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "B|b|--ignore-case",
        "07|7|--numeric-keys",
        "=\\\"z\\\"|z|--trim-keys",
        "=\\\"z\\\"|=\\\"z\\\"|--nulls-match"
      })
  void aKeyThatMatchesOutsideTheStatisticsIsFound(String stored, String changed, String option)
      throws IOException {
    String row = "{\"k\":\"%s\",\"n\":%d}";
    write("a.jsonl", row.formatted("!", 0), row.formatted(stored, 1), row.formatted("~", 2));
    run("convert @a.jsonl -o @t --partition-by n --format delta").succeeds();
    write("c.jsonl", row.formatted(changed, 9));
    run("upsert @t @c.jsonl --on k --in-place " + option).succeeds();
    run("convert @t --select n").prints("n", "0", "9", "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void chunksThatAreCopiedKeepTheirRowsAndStatistics(String format)
      throws IOException, SQLException {
    try (DuckDb db = new DuckDb()) {
      db.execute(
          "copy (select i as id, 'n' || i as name, 1 as n from range(130000) t(i)) to '"
              + path("in.parquet")
              + "' (row_group_size 65536)");
    }
    run("convert @in.parquet -o @t --format " + format).succeeds();
    write("c.csv", "id,n", "129999,2");
    run("upsert @t @c.csv --on id --in-place").succeeds();
    run("convert @t --agg rows=count(*) --agg ids=sum(id) --agg n=sum(n)")
        .prints("rows,ids,n", "130000,8449935000,130001");
    run("convert @t --where id>=129999").prints("id,name,n", "129999,n129999,2");
    run("convert @t --where name<=n0").prints("id,name,n", "0,n0,1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  void theResultOfAnUpsertIsNotAddedToItsBase(String format) throws IOException {
    create(format);
    write("b.csv", "id,n", "1,9");
    run("upsert @t @b.csv --on id -o @t").fails(2, "--in-place");
    run("upsert @t @b.csv --on id -o @t/ --append").fails(2, "--in-place");
    assertUnchanged();
  }
}
