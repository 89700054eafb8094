package io.github.avrojoin.shaping;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.cli.InProcess;
import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ShapingTest extends Sandbox {
  private static final String SPLITS = " -D mapreduce.input.fileinputformat.split.maxsize=300";

  @BeforeEach
  void writeTables() throws IOException {
    write("orders.csv", "id,sku,qty", "1,a,2", "2,a,10", "3,b,", "4,z,9");
    write("prices.csv", "sku,rev,price", "a,9,1.00", "a,10,1.25", "b,1,2.50", ",1,0.10", ",2,0.20");
  }

  private Run join(String options) {
    return run("join @orders.csv @prices.csv --on sku " + options);
  }

  private Run convert(String options, String... more) {
    List<String> call = words("convert @orders.csv " + options);
    call.addAll(List.of(more));
    return InProcess.run(call, new byte[0]);
  }

  @Test
  void aMistakeShowsItsPlaceAndTheNearestName() {
    convert("--filter", "qty > 1 and qtty < 5")
        .fails(2, "qty > 1 and qtty < 5\n              ^", "Did you mean \"qty\"?");
    convert("--add", "x=lowr(sku)").fails(2, "Did you mean \"lower\"?");
    convert("--add", "qty >= 2").fails(2, "NAME=EXPRESSION");
    convert("--agg", "x=sum(qty) + qty").fails(2, "at character 12", "many values in a group");
    convert("--agg", "x=sum(sku)").fails(1, "is not a number");
    convert("--filter", "(".repeat(5000) + "true" + ")".repeat(5000))
        .fails(2, "limit of 100 levels");
    convert("--filter", "qty" + " + 1".repeat(5000) + " > 0").fails(2, "limit of 100 levels");
    convert("--filter", "qty in (" + "1,".repeat(60_000) + "2)")
        .fails(2, "limit of 100,000 characters");
  }

  @Test
  void anOverflowStopsTheJob() {
    convert("--add", "x=qty * 9223372036854775807")
        .fails(1, "2 * 9223372036854775807 is out of range");
  }

  @Test
  void anEarlyFilterNeverFailsOnARowThatTheJoinDrops() throws IOException {
    write("orders.csv", "id,sku,qty", "1,a,2", "2,b,10", "3,z,many");
    join("--filter 'qty > 5' --select id --report @r.json").prints("id", "2");
    assertThat(Counts.of(json("r.json").get("left"))).isEqualTo(new Counts(1, 1, 0, 0, 1));
    join("--filter 'qty > 5' --type left").fails(1, "many");
  }

  @Test
  void aFilterDoesNotHideRowsFromAnExpectationOrFromLatest() {
    join("--filter 'qty < 5' --expect-matched left").fails(3, "\"z\"");
    join("--right-latest rev --filter 'price < 1.1'").prints("id,sku,qty,rev,price");
  }

  @Test
  void aFilterSkipsFoldersAndRowGroups() throws IOException {
    write("days/day=1/part.csv", "n", "1", "2");
    write("days/day=2/part.csv", "n", "3", "4,5,6");
    run("convert @days --all-strings --filter 'day < 2'").prints("n,day", "1,1", "2,1");
    convert("-o @orders.parquet").succeeds();
    byte[] bytes = Files.readAllBytes(path("orders.parquet"));
    Arrays.fill(bytes, 4, 30, (byte) -1);
    write("orders.parquet", bytes);
    run("convert @orders.parquet --filter 'id > 3'").fails(1, "orders.parquet");
    run("convert @orders.parquet --filter 'id > 4 and qty > 0' --report @r.json")
        .prints("id,sku,qty");
    assertThat(json("r.json").get("rows_filtered").asLong()).isEqualTo(4);
  }

  @Test
  void aComputedKeyIsNotTakenForThatOfItsBuckets() {
    convert("--bucket-by sku --buckets 2 -o @left").succeeds();
    run("convert @prices.csv --bucket-by sku --buckets 2 -o @right").succeeds();
    run("join @left @right --on sku --left-add sku=upper(sku) --strategy merge")
        .fails(2, "is computed");
    run("join @left @right --on sku --left-add sku=upper(sku) --right-add sku=upper(sku) --select"
            + " id --distinct")
        .prints("id", "1", "2", "3");
  }

  @Test
  void aTieMattersOnlyInTheColumnsThatAreUsed() throws IOException {
    write("prices.csv", "sku,rev,price,note", "a,1,5,x", "A,1.0,5,y");
    join("--right-latest rev --ignore-case --select id,price").prints("id,price", "1,5", "2,5");
    join("--right-latest rev --ignore-case").fails(1, "tie", "\"a\"");
  }

  @Test
  void latestNeedsOneKindOfValue() throws IOException {
    write("prices.csv", "sku,rev", "a,5", "b,2024-01-01");
    join("--right-latest rev").fails(1, "--latest cannot compare", "\"5\"");
    write("prices.csv", "sku,rev", "a,5", "b,soon");
    join("--right-earliest rev").fails(1, "--earliest", "\"soon\"");
  }

  @Test
  void untypedTextSortsAsNumbersThenTimesThenWords() throws IOException {
    write(
        "t.csv",
        "v,n",
        "b,1",
        "10,1",
        ",1",
        "2024-01-01T01:00:00+02:00,1",
        "9.0,1",
        "B,1",
        "2024-01-01,1",
        "9,1",
        "-1,1");
    assertThat(run("convert @t.csv --sort-by v --select v").output().lines().limit(9))
        .containsExactly(
            "v", "-1", "9", "9.0", "10", "2024-01-01T01:00:00+02:00", "2024-01-01", "B", "b");
  }

  @Test
  void theSumOfDoublesDoesNotDependOnSplits() throws IOException {
    write("t.csv", "x\n1e100\n" + "0.1\n".repeat(1000) + "-1e100");
    for (String splits : List.of("", SPLITS)) {
      run("convert @t.csv --types x=double --agg s=sum(x) --agg n=count(x)" + splits)
          .prints("s,n", "100.0,1002");
    }
  }

  @Test
  void aFoldersPartsAreInOrderAndALimitAloneKeepsTheFirstRows() throws IOException {
    List<String> numbers = IntStream.range(0, 9000).mapToObj(n -> "" + n * 7919 % 9000).toList();
    write("t.csv", "n", String.join("\n", numbers));
    run("convert @t.csv --sort-by n --format csv --no-output-header -o @out -D"
            + " mapreduce.job.reduces=3")
        .succeeds();
    List<String> parts = list("out").stream().filter(name -> name.startsWith("part")).toList();
    StringBuilder rows = new StringBuilder();
    for (String part : parts) {
      rows.append(read("out/" + part));
    }
    assertThat(parts).hasSize(3);
    assertThat(rows.toString().lines())
        .containsExactlyElementsOf(IntStream.range(0, 9000).mapToObj(String::valueOf).toList());
    assertThat(
            run("convert @t.csv --limit 3 -D mapreduce.input.fileinputformat.split.maxsize=30000")
                .output()
                .lines())
        .containsExactly("n", "0", "7919", "6838");
    assertThat(run("convert @t.csv --limit 2 --sort-by 'n desc'").output().lines())
        .containsExactly("n", "8999", "8998");
    run("convert @t.csv --limit 0").prints("n");
  }

  @Test
  void distinctComparesNestedValuesByContent() throws IOException {
    write(
        "s.avsc",
        "{'type':'record','name':'R','fields':[{'name':'m','type':{'type':'map','values':'double'}}]}"
            .replace('\'', '"'));
    write(
        "t.jsonl",
        "{\"m\":{\"a\":0.0,\"b\":2}}",
        "{\"m\":{\"b\":2,\"a\":-0.0}}",
        "{\"m\":{\"a\":0}}");
    assertThat(run("convert @t.jsonl --schema @s.avsc --distinct --format jsonl").output().lines())
        .containsExactlyInAnyOrder("{\"m\":{\"a\":0.0,\"b\":2.0}}", "{\"m\":{\"a\":0.0}}");
  }

  @Test
  void starsAndPrefixesNameTheColumnsOfOneTable() {
    join("--right-latest rev --right-prefix p_ --select right.*,id --filter 'left.qty = 2'")
        .prints("sku,p_rev,p_price,id", "a,10,1.25,1");
    join("--select left.*,right.* --limit 0").prints("id,sku,qty,rev,price");
  }

  @Test
  void anOptionalRecordOfTheOutputSchemaIsNullWhenAllItsColumnsAre() throws IOException {
    write(
        "s.avsc",
        "{'type':'record','name':'R','fields':[{'name':'id','type':'int'},{'name':'offer','type':['null',{'type':'record','name':'O','fields':[{'name':'price','type':'double'}]}]}]}"
            .replace('\'', '"'));
    assertThat(
            join("--type left --right-latest rev --right-prefix offer. --filter 'id > 2'"
                    + " --output-schema @s.avsc --format jsonl")
                .output()
                .lines())
        .containsExactlyInAnyOrder(
            "{\"id\":3,\"offer\":{\"price\":2.5}}", "{\"id\":4,\"offer\":null}");
    join("--right-prefix offer. --output-schema @s.avsc --record-name X -o @x.avro")
        .fails(2, "--record-name");
    Files.move(path("s.avsc"), path("s.json"));
    join("--right-prefix offer. --output-schema @s.json --overwrite --report @s.json")
        .fails(2, "lies in the input");
  }

  @Test
  void aParameterIsOneValueInAnExpression() throws IOException {
    write(
        "job.yaml",
        "tables: {o: orders.csv, p: prices.csv}",
        "from: o",
        "joins: [{table: p, on: sku, latest: rev}]",
        "add: {tag: \"'<${tag}>' || ${tag}\"}",
        "filter: qty in (${least}, 10) and sku != ${tag}",
        "select: id,tag");
    List<String> call = words("run @job.yaml --param least=2 --param");
    call.add("tag=' or 1=1");
    InProcess.run(call, new byte[0])
        .prints("id,tag", "1,<' or 1=1>' or 1=1", "2,<' or 1=1>' or 1=1");
  }

  @Test
  void everyStageIsShown() throws IOException {
    String options =
        "--right-latest rev --add value=qty*price --filter value>2 --group-by sku --agg n=count(*)"
            + " --sort-by n ";
    assertThat(join(options + "--report @r.html").err())
        .contains(
            "superseded",
            "filter: 3 rows in, 2 out",
            "group by sku: 2 rows in, 1 out",
            "sort by n: 1 row in, 1 out");
    assertThat(read("r.html")).contains("Superseded", "group by sku");
    assertThat(join(options + "--explain").output())
        .containsSubsequence(
            "latest by rev (a job)",
            "compute value",
            "filter value>2",
            "group by sku (a job)",
            "sort by n (a job)");
  }

  @Test
  void optionsThatWouldDoNothingAreRefused() {
    convert("--latest qty").fails(2, "--per");
    join("--bounds []").fails(2, "--between");
    join("--direction forward").fails(2, "--as-of");
    join("--select id --distinct --sort-by qty").fails(2, "--distinct");
    join("--sort-by id --bucket-by id --buckets 2 -o @out").fails(2, "--sort-by and --bucket-by");
    run("join @orders.csv @prices.csv --as-of qty=rev --trim-keys").fails(2, "--trim-keys");
  }

  @Test
  void nearestMeasuresUntypedDatesByTheCalendar() throws IOException {
    write("a.csv", "day", "2024-01-31");
    write("b.csv", "at", "2024-01-28", "20240201");
    run("join @a.csv @b.csv --as-of day=at --direction nearest")
        .prints("day,at", "2024-01-31,20240201");
    write("a.csv", "day", "20240131");
    write("b.csv", "at", "20240128", "20240201");
    run("join @a.csv @b.csv --as-of day=at --direction nearest").fails(1, "a date or a number");
  }
}
