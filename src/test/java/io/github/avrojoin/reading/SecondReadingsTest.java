package io.github.avrojoin.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.avrojoin.testing.Run;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecondReadingsTest extends Sandbox {
  /** A file, the place and the option that its warning names, and options that settle it. */
  static Stream<Arguments> doubtful() {
    return Stream.of(
        arguments("in.csv", "7K,412,AAA\n7K,412,BBB\n", "line 1", "--no-header", "--header"),
        arguments("in.csv", "Ada,Oslo\nBo,Oslo\n", "line 1", "--no-header", "--header"),
        arguments("part-r-00000", "a\tx\nb\ty\n", "line 1", "--no-header", "--header"),
        arguments(
            "in.csv",
            "unit,T1\nsite,n\n\nid,level\n1,0.5\n",
            "line 4",
            "--skip with 3",
            "--skip 0"),
        arguments("in.csv", "# by logger, v2\nid,a\n1,x\n", "line 1", "--comment", "--header"),
        arguments("in.csv", "id,a\n1,x\n#2,y\n3,z\n", "line 3", "--comment", "--comment ''"),
        arguments("in.csv", "tags\nred\na;b\nc;d\ne;f\n", "line 3", "--delimiter", "--delimiter ;"),
        arguments(
            "in.txt", "Product name\nRed chair\n", "line 1", "--delimiter", "--delimiter ' '"),
        arguments("in.csv", "id   name\n1    Ada\n", "line 1", "whitespace", "--delimiter ,"),
        arguments(
            "in.csv",
            "id,a\n1,x\nid,a\n2,y\n",
            "line 3",
            "--repeated-headers",
            "--repeated-headers keep"),
        arguments(
            "in.csv",
            "id,a\n1,x\na,id\ny,2\n",
            "line 3",
            "another order",
            "--repeated-headers keep"),
        arguments("in.tsv", "id\ta\n1\t\"x\n2\t5\"\n", "line 2", "--quote", "--quote \""),
        arguments("in.tsv", "id\ta\n1\t\\N\n", "line 2", "--null", "--null ''"),
        arguments(
            "in.csv", "item,n\npen,1\nTotal,1\n\n", "line 3", "--skip-footer", "--skip-footer 0"));
  }

  @ParameterizedTest
  @MethodSource("doubtful")
  void aSecondReadingIsWarnedOfUntilAnOptionSettlesIt(
      String name, String text, String place, String advice, String settling) throws IOException {
    write(name, text.getBytes(UTF_8));
    String convert = "convert @" + name + " --quiet ";
    Run doubted = run(convert).warns(name + ", " + place, advice);
    assertThat(run(convert + settling + " --strict")).isEqualTo(new Run(0, doubted.out(), ""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "country,2019,2020\nFiji,1.5,1.7\nMali,2.25,2.5\n",
        "name,city\nAda,Oslo\n\nBo,Lima\n",
        "#,name\n1,Ada\n2,Bo\n",
        "colour,name\n#ff0000,red\n#00ff00,green\n",
        "n,why\n1,a\n#N/A,b\n3,c\n",
        "id,address\n1,\"1 Main St\nOslo, Norway\"\n",
        "Staff list\nname,city\nAda,Oslo\nBo,Lima\n",
        "maker,country\nShell,UK\nTotal,France\n",
        "site,2024-01-01\nOslo,5\nLima,7\n",
        "maker,n\nBP,1\nTotal,2\nShell,3\n"
      })
  void aCleanFileHasNoWarning(String text) throws IOException {
    write("in.csv", text.getBytes(UTF_8));
    assertThat(run("convert @in.csv --strict --quiet").succeeds().err()).isEmpty();
  }

  @Test
  void aHeaderThatIsReadAsARowIsWarnedOf() throws IOException {
    write("in.csv", "id,name", "1,Ada");
    run("convert @in.csv --columns a,b").prints("a,b", "id,name", "1,Ada").warns("--header");
  }

  @Test
  void aWarningKnowsItsLineInAnySplit() throws IOException {
    write("in.csv", "id,a", "1,\"x\ny\"\n".repeat(500) + "id,a", "2,z\n".repeat(500) + "id,a");
    run("convert @in.csv -D mapreduce.input.fileinputformat.split.maxsize=900")
        .warns("in.csv, line 1002");
  }

  @Test
  void theFilesOfAFolderShareAWarning() throws IOException {
    for (int part = 0; part < 3; part++) {
      write("in/part-r-0000" + part, "pear\t3", "fig\t4");
    }
    run("convert @in").warns("2 more files");
  }

  @Test
  void namesThatDifferInCaseAreWarnedOfInAvroAlone() throws IOException {
    write("in.csv", "name,Name", "a,b");
    run("convert @in.csv -o @out.avro").warns("\"name\" and \"Name\"", "case");
    run("convert @in.csv --strict").prints("name,Name", "a,b");
  }
}
