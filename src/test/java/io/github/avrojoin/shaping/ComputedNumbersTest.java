package io.github.avrojoin.shaping;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.testing.DuckDb;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComputedNumbersTest extends Sandbox {
  private static final String JOIN = "join @l.csv @r.csv --on k ";

  @BeforeEach
  void tables() throws IOException {
    write("l.csv", "k,qty", "a,2", "a,3", "b,1e2", "c,", "d,1");
    write("r.csv", "k,price", "a,1.50", "b,0.125", "c,1");
  }

  @Test
  void aTotalOfUntypedTextIsANumberInEveryFormat() throws Exception {
    String totals = JOIN + "--group-by k --agg t=sum(qty*price) ";
    run(totals).prints("k,t", "a,7.50", "b,12.5", "c,");
    assertThat(run(totals + "--format jsonl").succeeds().out().lines())
        .containsExactlyInAnyOrder(
            "{\"k\":\"a\",\"t\":7.50}", "{\"k\":\"b\",\"t\":12.5}", "{\"k\":\"c\",\"t\":null}");
    run(totals + "-o @out.parquet").succeeds();
    try (DuckDb db = new DuckDb()) {
      assertThat(db.lines("select k, t, typeof(t) from '" + path("out.parquet") + "' order by k"))
          .containsExactly("a,7.50,DECIMAL(38,2)", "b,12.50,DECIMAL(38,2)", "c,,DECIMAL(38,2)");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-o @out.avro",
        "-o @out --bucket-by t --buckets 2",
        "-o @out --partition-by k",
        "-o @out.avro --left-unmatched @rest.avro"
      })
  void everyLayoutGetsTheScaleOfAllRows(String output) throws IOException {
    run(JOIN + "--add t=qty*price --report @r.json " + output).succeeds();
    run("convert " + output.split(" ", -1)[1] + " --select k,t")
        .prints("k,t", "a,3.00", "a,4.50", "b,12.50", "c,");
    assertThat(json("r.json").get("rows_written").asInt()).isEqualTo(4);
    if (output.contains("rest")) {
      run("convert @rest.avro").prints("k,qty", "d,1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--strategy repartition", "-D avrojoin.hadoop.jobs=true"})
  void unmatchedRowsGetTheScaleOfTheirOwn(String how) throws Exception {
    run(JOIN
            + "--left-add m=qty*1.5 --right-add n=price*2 --left-unmatched @left.parquet"
            + " --right-unmatched @right.parquet -o @out.csv "
            + how)
        .succeeds();
    try (DuckDb db = new DuckDb()) {
      assertThat(db.lines("select k, m, typeof(m) from '" + path("left.parquet") + "'"))
          .containsExactly("d,1.5,DECIMAL(38,1)");
      assertThat(db.lines("from '" + path("right.parquet") + "'")).isEmpty();
    }
  }

  @Test
  void aSortedResultStaysInOrder() throws IOException {
    write(
        "t.csv",
        Stream.concat(
                Stream.of("n"),
                IntStream.range(0, 3000).mapToObj(n -> String.valueOf(n * 7 % 3000)))
            .toArray(String[]::new));
    run("-D mapreduce.job.reduces=3 -D mapreduce.input.fileinputformat.split.maxsize=5000 convert"
            + " @t.csv --all-strings --add m=n*2 --select m --sort-by m -o @out.avro")
        .succeeds();
    assertThat(run("convert @out.avro").succeeds().out().lines().skip(1))
        .containsExactlyElementsOf(
            IntStream.range(0, 3000).mapToObj(n -> String.valueOf(2 * n)).toList());
  }

  @Test
  void noDigitIsLostAndNoRowIsNeeded() throws IOException {
    write("t.csv", "n", "1e30", "1e-10");
    run("convert @t.csv --all-strings --add m=n*1 -o @out.avro").fails(1, "41 digits");
    run(JOIN + "--add t=qty*price --filter t<0 --select t -o @none.avro").succeeds();
    run("convert @none.avro").prints("t");
  }

  @Test
  void aComputedNumberMayCountIfItIsWhole() throws IOException {
    write("t.csv", "s,n", "abcd,1.0");
    run("convert @t.csv --all-strings --add x=substr(s,n+1) --select x").prints("x", "bcd");
    run("convert @t.csv --all-strings --add x=substr(s,n+0.5) -o @out.csv")
        .fails(1, "not a whole number");
  }

  @Test
  void aDoubleFitsAWideDecimalByItsPrintedDigits() throws IOException {
    write("t.csv", "x", "0.1");
    write(
        "s.avsc",
        "{\"type\":\"record\",\"name\":\"R\",\"fields\":[{\"name\":\"x\",\"type\":"
            + Types.decimal(38, 30)
            + "}]}");
    run("convert @t.csv --types x=double --output-schema @s.avsc")
        .prints("x", "0.1" + "0".repeat(29));
  }
}
