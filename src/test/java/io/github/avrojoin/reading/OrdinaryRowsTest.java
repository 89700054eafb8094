package io.github.avrojoin.reading;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * An escape character that the file does not have makes the reader take every row alone, which must
 * change nothing.
 */
class OrdinaryRowsTest extends Sandbox {
  private static final List<String> USUAL =
      List.of(
          "",
          "a",
          "\"\"",
          "\"b\"",
          "\"c,d\"",
          "\"e\"\"f\"",
          " i ",
          "é😀",
          "0007",
          "\\N",
          "\"\\N\"",
          "NA",
          "x".repeat(70),
          "\"" + "y,".repeat(50) + "\"");
  private static final List<String> ODD =
      List.of("\"g\nh\"", "\"j\r\nk\"", "5\" disk", " \"p\"", "\"q\"r", "s,t", "\uFEFFu");
  private static final List<String> NUMBERS =
      List.of("1", "-20", "007", "", "\"3\"", "2147483647", " 4 ", "1.50");
  private static final List<String> ODD_ROWS =
      List.of(
          "",
          ",,,",
          " , ,,",
          ",,,\"\"",
          "a,n,b,c",
          "x,oops,y,z",
          "x,2147483648,y,z",
          "x,1",
          "x,1,y,z,");

  private static String pick(List<String> texts, Random random) {
    return texts.get(random.nextInt(texts.size()));
  }

  private static String cell(Random random) {
    return pick(random.nextInt(400) == 0 ? ODD : USUAL, random);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "--types n=int", "--types n=double --null NA", "--types n=string --null NA"})
  void batchesHaveTheRowsAndRejectsOfSingleRows(String options) throws IOException {
    Random random = new Random(options.length());
    List<String> lines = new ArrayList<>(List.of("a,n,b,c"));
    for (int row = 0; row < 4000; row++) {
      String line =
          row < 120
              ? "k," + row + ",l,m"
              : random.nextInt(300) == 0
                  ? pick(ODD_ROWS, random)
                  : row / 1000 == 2
                      ? "k,1,," + pick(List.of("m", ""), random) + ","
                      : String.join(
                          ",", cell(random), pick(NUMBERS, random), cell(random), cell(random));
      lines.add(line + (random.nextInt(5) == 0 ? "\r" : ""));
    }
    write("in.csv", lines.toArray(String[]::new));
    String call = ("convert @in.csv --delimiter , --quote \" " + options).strip();
    String batched = run(call + " --rejects @batched.csv").output();
    assertThat(batched.lines().count()).isGreaterThan(2500);
    assertThat(batched).isEqualTo(run(call + " --escape ^ --rejects @single.csv").output());
    assertThat(read("batched.csv")).isEqualTo(read("single.csv"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"inner", "left", "full"})
  void copiedCellsAreThoseThatWouldBePrinted(String type) throws IOException {
    Random random = new Random(7);
    List<String> left = new ArrayList<>(List.of("a,b,id,c,d"));
    List<String> right = new ArrayList<>(List.of("id,v"));
    for (int row = 0; row < 300; row++) {
      left.add(
          "p"
              + row
              + ","
              + pick(List.of("", "q"), random)
              + ","
              + random.nextInt(400)
              + ",r,"
              + pick(USUAL, random));
      right.add(random.nextInt(400) + "," + pick(USUAL, random));
    }
    write("left.csv", left.toArray(String[]::new));
    write("right.csv", right.toArray(String[]::new));
    String join = "join @left.csv @right.csv --header --on id --type " + type;
    assertThat(run(join).output().lines().sorted().toList())
        .hasSizeGreaterThan(150)
        .isEqualTo(run(join + " --escape ^").output().lines().sorted().toList());
  }
}
