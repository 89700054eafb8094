package io.github.avrojoin.shaping;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Totals and a sort behind a join, in one pipeline on threads and through files under Hadoop. */
class PipelineTest extends Sandbox {
  private static final String QUERY =
      "join @orders.csv @prices.csv --on sku --group-by kind --agg total=sum(qty*price) --agg"
          + " n=count(*) --sort-by kind --limit 2 --report @r.json ";

  @BeforeEach
  void writeTables() throws IOException {
    // One long note has lines like rows, so a split within it guesses wrongly, and the job reruns.
    write(
        "orders.csv",
        Stream.concat(
                Stream.of("sku,qty,note"),
                IntStream.range(0, 300)
                    .mapToObj(
                        i ->
                            "s"
                                + i % 100
                                + ",2,\""
                                + "s1,1000,x\n".repeat(i == 207 ? 40_000 : 0)
                                + "s1,1000,x\""))
            .toArray(String[]::new));
    write(
        "prices.csv",
        Stream.concat(
                Stream.of("sku,kind,price"),
                IntStream.range(0, 100).mapToObj(i -> "s" + i + ",k" + i % 4 + "," + (1 + i % 4)))
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "-D avrojoin.hadoop.jobs=true",
        "-D avrojoin.task.bytes=1 --strategy repartition",
        "-D mapreduce.input.fileinputformat.split.maxsize=30000"
      })
  void everyRowCountsOnce(String settings) throws IOException {
    run(QUERY + settings).prints("kind,total,n", "k0,150,75", "k1,300,75");
  }

  @Test
  void aFailureOfTheTotalsStopsTheJoin() {
    run("join @orders.csv @prices.csv --on sku --agg total=sum(kind)").fails(1, "is not a number");
  }
}
