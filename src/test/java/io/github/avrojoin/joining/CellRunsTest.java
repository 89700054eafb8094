package io.github.avrojoin.joining;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text that passes from CSV to CSV is carried in runs of cells, unless the columns are named. */
class CellRunsTest extends Sandbox {
  private static final List<String> CELLS =
      List.of(
          "",
          "a",
          "\"\"",
          "\"b\"",
          "\"c,d\"",
          "\"e\"\"f\"",
          "\"g\nh\"",
          " i ",
          "é",
          "\"j\r\nk\"",
          "0007",
          "\\N",
          "\"\\N\"");

  private void table(String name, String header, Random random) throws IOException {
    List<String> lines = new ArrayList<>(List.of(header));
    for (int row = 0; row < 300; row++) {
      lines.add(
          Stream.of(header.split(",", -1))
              .map(
                  column ->
                      column.equals("id")
                          ? String.valueOf(random.nextInt(400))
                          : CELLS.get(random.nextInt(CELLS.size())))
              .collect(Collectors.joining(",")));
    }
    write(name, lines.toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource({
    "inner,broadcast",
    "left,broadcast",
    "full,broadcast",
    "right,repartition",
    "full,repartition"
  })
  void theResultIsTheSameAsCellByCell(String type, String strategy) throws IOException {
    Random random = new Random(7);
    table("left.csv", "a,b,id,c,d,e", random);
    table("right.csv", "id,v,w,x", random);
    String join = "join @left.csv @right.csv --on id --type " + type + " --strategy " + strategy;
    List<String> whole = run(join).output().lines().sorted().toList();
    assertThat(whole)
        .hasSizeGreaterThan(200)
        .isEqualTo(run(join + " --select a,b,id,c,d,e,v,w,x").output().lines().sorted().toList());
  }
}
