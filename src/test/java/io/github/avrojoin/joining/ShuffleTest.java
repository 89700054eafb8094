package io.github.avrojoin.joining;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.Counts;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What skew handling and the Bloom filter do to the shuffle, by the report's own counts. */
class ShuffleTest extends Sandbox {
  private static final int ROWS = 20_000;

  @ParameterizedTest
  @ValueSource(strings = {"k0", ""})
  void aHotOrNullKeyDoesNotPileUpOnOneReducer(String hot) throws IOException {
    JsonNode report = join(i -> i % 2 == 0 ? hot : "k" + i % 1000, 1000, "--reducers 8");

    List<Long> loads = new ArrayList<>();
    report.at("/shuffle/reducer_rows").forEach(load -> loads.add(load.asLong()));
    long mean = loads.stream().mapToLong(Long::longValue).sum() / 8;
    assertThat(loads).hasSize(8).allMatch(load -> load <= 1.5 * mean);
    assertThat(Counts.of(report.get("right")))
        .isEqualTo(hot.isEmpty() ? new Counts(500, 500, 0) : new Counts(501, 499, 0));
  }

  @Test
  void aBloomFilterKeepsHopelessRowsOutOfTheShuffleButNotOutOfTheResult() throws IOException {
    JsonNode without = join(i -> "k" + i, ROWS / 100, "--strategy repartition --bloom off");
    JsonNode with = join(i -> "k" + i, ROWS / 100, "--strategy repartition --bloom on");

    assertThat(with.at("/shuffle/bytes").asLong())
        .isBetween(1L, without.at("/shuffle/bytes").asLong() / 10);
    assertThat(Counts.of(with.get("left"))).isEqualTo(new Counts(200, 19_800, 0));
  }

  @Test
  void tablesFarOverATasksBudgetJoinFromDisk() throws IOException {
    JsonNode report =
        join(
            i -> "k" + (i % 2 == 0 ? 0 : i), ROWS / 2, "--reducers 1 -D avrojoin.task.bytes=20000");

    assertThat(Counts.of(report.get("left"))).isEqualTo(new Counts(15_000, 5_000, 0));
  }

  /** Left-joins many rows to the first few keys, checks every row, and returns the report. */
  private JsonNode join(IntFunction<String> key, int rightKeys, String options) throws IOException {
    Set<String> known =
        IntStream.range(0, rightKeys).mapToObj(i -> "k" + i).collect(Collectors.toSet());
    write(
        "l.csv",
        "n,k",
        IntStream.range(0, ROWS).mapToObj(i -> i + "," + key.apply(i)).collect(joining("\n")));
    write("r.csv", "k,v", known.stream().map(k -> k + ",of " + k).collect(joining("\n")));

    String text =
        run("join @l.csv @r.csv --on k --type left --no-output-header --report @report.json"
                + " --overwrite "
                + options)
            .output();

    assertThat(text.lines().sorted().toList())
        .isEqualTo(
            IntStream.range(0, ROWS)
                .mapToObj(
                    i ->
                        i
                            + ","
                            + key.apply(i)
                            + ","
                            + (known.contains(key.apply(i)) ? "of " + key.apply(i) : ""))
                .sorted()
                .toList());
    return json("report.json");
  }
}
