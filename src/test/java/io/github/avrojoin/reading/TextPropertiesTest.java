package io.github.avrojoin.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Csv;
import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded tables of awkward cells, written and read back by FastCSV. */
class TextPropertiesTest extends Sandbox {
  private static final List<String> PIECES =
      List.of(
          "a",
          "名",
          "😀",
          " ",
          ",",
          ";",
          "\t",
          "|",
          "\"",
          "\"\"",
          "\n",
          "\r\n",
          "\n1,2,3,4\n",
          "\",\"",
          "\\",
          "007",
          "#",
          "\n\n");
  private static final List<List<String>> NEARLY_TYPED =
      List.of(
          List.of("1", "-20", "", "007"),
          List.of("9223372036854775807", "0", "9223372036854775808"),
          List.of("1.50", "-0.25", "1.5"),
          List.of("1.5", "1.0E10", "1e3"),
          List.of("0", "5", "-0"),
          List.of("0.00", "1.00", "-0.00"),
          List.of("true", "false", "TRUE"),
          List.of("2024-02-29", "0001-01-01", "2024/02/29"),
          List.of(
              "2024-01-01T10:00:00Z", "2024-01-01T10:00:00.123Z", "2024-01-01T10:00:00.100000Z"),
          List.of("2024-01-01T10:00:00", "2024-01-01 10:00:00"),
          List.of("3", "+3"),
          List.of("3", " 3"));

  static IntStream seeds() {
    return IntStream.range(0, 8);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void textComesBackFromAvroAsItWentIn(int seed) throws IOException {
    Random random = new Random(seed);
    List<List<String>> rows = table(random);
    write("in.txt", Csv.print(rows, ",;\t|".charAt(seed % 4), seed >= 4).getBytes(UTF_8));

    run("convert @in.txt -o @t.avro").succeeds();

    assertSame(run("convert @t.avro"), rows);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void splitSizeNeverChangesTheRows(int seed) throws IOException {
    Random random = new Random(-seed);
    List<List<String>> rows = table(random);
    write("in.csv", Csv.print(rows, ',', seed % 2 == 0).getBytes(UTF_8));

    for (int size : List.of(random.nextInt(30, 90), random.nextInt(90, 900))) {
      assertSame(
          run(
              "convert @in.csv --all-strings -D mapreduce.input.fileinputformat.split.maxsize="
                  + size),
          rows);
    }
  }

  @Test
  void oneOddValueInTheLastSplitKeepsAColumnAsItWas() throws IOException {
    List<List<String>> rows = new ArrayList<>();
    rows.add(IntStream.range(0, 2 * NEARLY_TYPED.size()).mapToObj(i -> "c" + i).toList());
    for (int n = 0; n < 30; n++) {
      List<String> row = new ArrayList<>();
      for (List<String> values : NEARLY_TYPED) {
        String plain = values.get(n % (values.size() - 1));
        row.addAll(List.of(plain, n == 29 ? values.get(values.size() - 1) : plain));
      }
      rows.add(row);
    }
    write("in.csv", Csv.print(rows, ',', false).getBytes(UTF_8));

    run("convert @in.csv -o @t.avro -D mapreduce.input.fileinputformat.split.maxsize=2000")
        .succeeds();

    assertSame(run("convert @t.avro"), rows);
  }

  private static List<List<String>> table(Random random) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("Row ID", "名称", "1st note", "a-b"));
    for (int i = 0; i < 50; i++) {
      rows.add(List.of("" + i, cell(random), cell(random), cell(random)));
    }
    return rows;
  }

  private static String cell(Random random) {
    return random
        .ints(random.nextInt(4), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(joining());
  }

  private static void assertSame(Run run, List<List<String>> expected) throws IOException {
    List<List<String>> rows = Csv.parse(run.output());
    assertThat(rows.get(0)).isEqualTo(expected.get(0));
    assertThat(rows).containsExactlyInAnyOrderElementsOf(expected);
  }
}
