package io.github.avrojoin.reading;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.Csv;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadRowsTest extends Sandbox {
  private static final String JOIN = "join @l.csv @r.csv --on id --left-types n=int ";

  @BeforeEach
  void writeTables() throws IOException {
    write("l.csv", "id,n", "a,1", "b,2,3", "c,x", "d,4");
    write("r.csv", "id,name", "a,Ada", "b,Bo");
  }

  @Test
  void theFirstStopsTheJob() {
    run(JOIN + "-o @out").fails(1, "l.csv", "line 3", "--rejects");

    assertThat(path("out")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--strategy broadcast",
        "--strategy repartition",
        "--bloom on",
        "--bloom on --skew on -D mapreduce.input.fileinputformat.split.maxsize=5"
      })
  void rejectsAreKeptAndCountedOnce(String way) throws IOException {
    write("r.csv", "id,name", "a,Ada", "b,Bo", "e,Ed,Jr");

    run(JOIN + way + " --rejects @bad.csv --max-rejects 3 --report @report.json")
        .prints("id,n,name", "a,1,Ada");

    assertThat(
            Csv.parse(read("bad.csv")).stream()
                .map(
                    row -> Path.of(row.get(0)).getFileName() + " " + row.get(1) + " " + row.get(3)))
        .containsExactlyInAnyOrder(
            "file offset text", "l.csv 9 b,2,3", "l.csv 15 c,x", "r.csv 19 e,Ed,Jr");
    assertThat(Counts.of(json("report.json").get("left"))).isEqualTo(new Counts(1, 1, 0, 2, 0));
    assertThat(Counts.of(json("report.json").get("right"))).isEqualTo(new Counts(1, 1, 0, 1, 0));
  }

  @Test
  void theLimitOnRejectsHoldsAcrossTasks() {
    run(JOIN
            + "--rejects @bad.csv --max-rejects 1 -D"
            + " mapreduce.input.fileinputformat.split.maxsize=5")
        .fails(1, "--max-rejects");
  }

  @Test
  void anUnclosedQuoteIsNamedWhereItOpens() throws IOException {
    write("in.csv", "id,name", "1,Ada", "2,\"Bo", "3,Cy");

    run("convert @in.csv").fails(1, "line 3", "quote");
  }

  @Test
  void aRowOverTheLimitIsRefused() throws IOException {
    write("in.csv", "id,name", "1,Ada", "2," + "x".repeat(17 << 20));

    run("convert @in.csv").fails(1, "line 3", "16");
  }

  @Test
  void tooManyColumnsAreRefused() throws IOException {
    write("in.csv", "a,".repeat(20_000) + "a");

    run("convert @in.csv").fails(2, "20,000");
  }
}
