package io.github.avrojoin.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.avrojoin.testing.Csv;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextOptionsTest extends Sandbox {
  private static final String SPLITS = " -D mapreduce.input.fileinputformat.split.maxsize=";

  static Stream<Arguments> spellings() {
    return Stream.of(
        arguments("id   name\n 1   \"A, B\"  \n22\t-\n", "--null -"),
        arguments("sep=~\nid~name\n1~A, B\n22~\n", ""),
        arguments("id,name\n\"1\", \"A, B\"\n22,\n", ""),
        arguments("id,name\r\n1,\"A, B\"\r\n22,\r\n\032", ""),
        arguments("id,name\n1,\"A, B\"\n\ufeff\"22\",\n", ""),
        arguments("\ufeffid,name\n1,\"A, B\"\n\ufeffid,name\n22,\n", "--repeated-headers skip"),
        arguments("id,name\n1,A\\, B\n22,\\N\n", "--escape \\ --null \\N"),
        arguments("# it's \"new\nid,name\n1,\"A, B\"\n#9,z\n22,\n#", "--comment #"),
        arguments("id,name\n1,\"A, B\"\n22,\n\n(2 rows)\n,\nmade \"today\n\n", "--skip-footer 2"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingReadsAlikeAtAnySplitSize(String text, String options) throws IOException {
    write("in.txt", text.getBytes(UTF_8));
    for (int bytes : new int[] {5, 1000}) {
      run("convert @in.txt --strict " + options + SPLITS + bytes)
          .prints("id,name", "1,\"A, B\"", "22,");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void escapedCellsComeBackAsTheyWere(int seed) throws IOException {
    Random random = new Random(seed);
    List<List<String>> rows = new ArrayList<>(List.of(List.of("id", "a", "b")));
    StringBuilder text = new StringBuilder("id,a,b\n");
    for (int id = 0; id < 3000; id++) {
      List<String> row = new ArrayList<>(List.of(String.valueOf(id)));
      text.append(id);
      for (int cell = 0; cell < 2; cell++) {
        String value =
            random
                .ints(random.nextInt(20), 0, 8)
                .mapToObj(i -> "ab,\"\\\nNé".substring(i, i + 1))
                .collect(joining());
        row.add(value);
        text.append(
            random.nextBoolean()
                ? ",\"" + value.replaceAll("[\"\\\\]", "\\\\$0") + "\""
                : "," + value.replaceAll("[,\"\\\\\n]", "\\\\$0"));
      }
      rows.add(row);
      text.append('\n');
    }
    write("in.csv", text.toString().getBytes(UTF_8));
    assertThat(
            Csv.parse(
                run("convert @in.csv --escape \\ --null \\N" + SPLITS + 90_000 / seed).output()))
        .isEqualTo(rows);
  }

  @Test
  void aFooterIsTakenOffEachFileHoweverItIsStored() throws IOException {
    String rows = "id,a\n" + "1,x\n".repeat(40_000) + "end\n";
    write("in/a.csv", rows.getBytes(UTF_8));
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(path("in/b.csv.gz")))) {
      out.write(rows.getBytes(UTF_8));
    }
    assertThat(run("convert @in --skip-footer 1" + SPLITS + 50_000).output())
        .isEqualTo("id,a\n" + "1,x\n".repeat(80_000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,x/2,a\\, b/3,y|--escape",
        "1,x/2,\"a \\\"b\\\" c\"/3,y|--escape",
        "1,x/# paused/3,y|--comment",
        "1,x/2,y/(2 rows)|--skip-footer",
        "1,x,5/2,y,6/3,z,7|--columns"
      })
  void aBadRowNamesTheOptionThatReadsIt(String rows, String option) throws IOException {
    write("in.csv", "id,a", rows.replace('/', '\n'));
    run("convert @in.csv").fails(1, option);
  }

  @Test
  void aCsvIsNeverCutAtSpaces() throws IOException {
    write("in.csv", "Product name", "Red chair");
    run("convert @in.csv --strict").prints("Product name", "Red chair");
  }

  @Test
  void aValueThatStartsWithAByteOrderMarkSurvivesOurOwnOutput() throws IOException {
    write("in.csv", "a,b", "\"\ufeffx\"," + "y".repeat(100));
    assertThat(run("convert @in.csv").output()).isEqualTo(read("in.csv"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "date|4 Mar 2024|2024-03-04",
        "date|04-MAR-2024|2024-03-04",
        "date|March 4th, 2024|2024-03-04",
        "date|4 Sept 2024|2024-09-04",
        "date|2024年3月4日|2024-03-04",
        "date|25/12/2024|2024-12-25",
        "date|12/25/2024|2024-12-25",
        "timestamp|Mon, 04 Mar 2024 17:45:00 GMT|2024-03-04T17:45:00Z",
        "timestamp|Mar 4, 2024 12:05 AM|2024-03-04T00:05:00Z"
      })
  void aDateWithOneReadingNeedsNoFormat(String type, String written, String iso)
      throws IOException {
    write("in.csv", "id;at", "1;" + written);
    run("convert @in.csv --delimiter ; --types at=" + type).prints("id,at", "1," + iso);
  }

  @ParameterizedTest
  @ValueSource(strings = {"03/04/2024", "4 Mar 24", "30 Feb 2024", "4 Mxy 2024"})
  void anyOtherIsRefused(String written) throws IOException {
    write("in.csv", "id,at", "1," + written);
    run("convert @in.csv --types at=date").fails(1, "--date-format");
  }

  @Test
  void aNumberFormatReadsMoneyAndPlainNumbers() throws IOException {
    write("in.csv", "id,n", "1,\"$1,234.50\"", "2,($20.00)", "3,7");
    String convert = "convert @in.csv --types id=int,n=decimal(9,2) ";
    run(convert).fails(1, "--number-format");
    convert += "--number-format $#,##0.00;($#,##0.00) ";
    run(convert).prints("id,n", "1,1234.50", "2,-20.00", "3,7.00");
    run(convert + "--output-decimal-comma")
        .prints("id,n", "1,\"1234,50\"", "2,\"-20,00\"", "3,\"7,00\"");
    write("in.csv", "id,n", "1,\"$1,5\"");
    run(convert).fails(1, "$1,5");
  }

  @Test
  void typesAreInferredByValueFromAllRows() throws IOException {
    write(
        "in.csv",
        "n,d,f,zip,day,at,ok,big,mixed,none",
        "1,39.02,1e3,01234,4 Mar 2024,2024-03-04,TRUE,1,1,",
        "-2,41,2.5,98765,2024-03-05,2024-03-04 10:00:00,false,99999999999999999999,x,");
    run("join @in.csv @in.csv --on n --type semi --left-infer-types --format jsonl -o @out.jsonl"
            + SPLITS
            + 20)
        .succeeds();
    assertThat(read("out.jsonl").replace('"', '\'').lines())
        .containsExactlyInAnyOrder(
            "{'n':1,'d':39.02,'f':1000.0,'zip':'01234','day':'2024-03-04','at':'2024-03-04T00:00:00Z','ok':true,'big':1,'mixed':'1','none':null}",
            "{'n':-2,'d':41.00,'f':2.5,'zip':'98765','day':'2024-03-05','at':'2024-03-04T10:00:00Z','ok':false,'big':99999999999999999999,'mixed':'x','none':null}");
    assertThat(run("inspect @in.csv --infer-types").output())
        .contains("decimal(18,2)", "decimal(38,0)");
    assertThat(run("convert @in.csv -o @out.avro").succeeds().err())
        .contains("--infer-types", "d (decimal(18,2))");
  }

  @ParameterizedTest
  @CsvSource({
    "007e2,1e1",
    "+44.1,1",
    "Nan,Inf",
    "9007199254740993,NaN",
    "9999-12-31 00:00:00,2024-01-01 00:00:00.123456789"
  })
  void aColumnThatATypeWouldChangeStaysText(String first, String second) throws IOException {
    write("in.csv", "a", first, second);
    run("convert @in.csv --infer-types").prints("a", first, second);
  }
}
