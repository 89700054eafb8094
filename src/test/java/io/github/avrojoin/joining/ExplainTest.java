package io.github.avrojoin.joining;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ExplainTest extends Sandbox {
  /**
   * The run reads the cells that it only passes on as one column, and so holds less than their
   * number suggests.
   */
  @Test
  void itGivesTheStrategyAndTheReasonsOfTheRun() throws IOException {
    for (String table : List.of("l", "r")) {
      String header =
          IntStream.range(0, 40)
              .mapToObj(column -> "," + table + column)
              .collect(Collectors.joining());
      write(
          table + ".csv",
          Stream.concat(
                  Stream.of("id" + header),
                  IntStream.range(0, 500).mapToObj(id -> id + ",7".repeat(40)))
              .toArray(String[]::new));
    }
    String join = "join @l.csv @r.csv --on id -o @out.csv ";
    String explained = run(join + "--explain").succeeds().out();
    run(join + "--report @r.json").succeeds();
    JsonNode plan = json("r.json").get("plan");
    assertThat(explained)
        .contains("by " + plan.get("strategy").asText(), "41 of 41 travel", "\"r39\"");
    assertThat(
            explained
                .lines()
                .filter(line -> line.startsWith("  - "))
                .map(line -> line.substring(4))
                .collect(Collectors.joining("; ")))
        .isEqualTo(plan.get("reason").asText());
  }
}
