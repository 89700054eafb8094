package io.github.avrojoin.reading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class DialectTest extends Sandbox {
  static Stream<Arguments> spellings() {
    return Stream.of(
        arguments("id;name\n1;Ada\n2;\n", ""),
        arguments("id\tname\r\n1\tAda\r\n2\t\r\n", ""),
        arguments("id|name\n1|Ada|\n2||", ""),
        arguments("id,name\r1,Ada\r2,\r", ""),
        arguments("\"id\",\"name\"\n\n\"1\",\"Ada\"\n\n2,\"\"\n\n", ""),
        arguments("id name\n1 Ada\n2 -\n", "--null -"),
        arguments("id::name\n1::Ada\n2::\n", "--delimiter ::"),
        arguments("1\001Ada\n2\001\\N\n", "--columns id,name --null \\N"),
        arguments("9,1,Ada\n9,2,\n", "--columns _,id,name"),
        arguments("Staff list\n\nid,name\n1,Ada\n2,\n", ""),
        arguments("made,today\nid,name\n1,Ada\n2,\n", "--skip 1"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void everySpellingOfATableReadsAlike(String text, String options) throws IOException {
    write("in.txt", text.getBytes(UTF_8));

    run("convert @in.txt " + options).prints("id,name", "1,Ada", "2,");
  }

  @ParameterizedTest
  @CsvSource({"0,9", "0,9999", "150,97", "150,9999"})
  void theSpaceAfterADelimiterMayBeLeftOutBeforeAQuote(int rowsAbove, int splitBytes)
      throws IOException {
    write(
        "in.csv",
        "id, name, pay\n" + "1, Ada, 6\n".repeat(rowsAbove) + "2,\"Bo, Jo\", 7",
        "3, \"Cy\",\"8\"",
        "4, Di, 9");
    List<String> rows = new ArrayList<>(nCopies(rowsAbove, "1,Ada,6"));
    rows.addAll(List.of("2,\"Bo, Jo\",7", "3,Cy,8", "4,Di,9"));

    run("convert @in.csv -D mapreduce.input.fileinputformat.split.maxsize=" + splitBytes)
        .prints("id,name,pay", rows.toArray(String[]::new));
  }

  @Test
  void aGivenDelimiterIsTakenLiterally() throws IOException {
    write("in.csv", "id; said", "1; no;\"never\"");

    run("convert @in.csv --delimiter '; '").prints("id,said", "1,\"no;\"\"never\"\"\"");
  }

  @Test
  void aSpaceInTheHeaderAloneIsNoPartOfTheDelimiter() throws IOException {
    write("in.csv", "id, name", "1,\"Ada\"\n".repeat(150) + "1,Ada");

    run("convert @in.csv").prints("id, name", nCopies(151, "1,Ada").toArray(String[]::new));
  }

  @Test
  void titleLinesAreMentioned() throws IOException {
    write("in.csv", "Staff list", "id,name", "1,Ada", "2,Bo");

    assertThat(run("convert @in.csv").prints("id,name", "1,Ada", "2,Bo").err())
        .containsIgnoringCase("title");
  }

  @Test
  void aHeaderOfNumbersNeedsAnOption() throws IOException {
    write("in.csv", "1,2", "3,4");

    run("convert @in.csv").fails(2, "--header", "--no-header");
    run("convert @in.csv --no-header").prints("c1,c2", "1,2", "3,4");
    run("convert @in.csv --header").prints("1,2", "3,4");
  }

  @Test
  void repeatedAndBlankNamesAreMadeDistinct() throws IOException {
    write("in.csv", "a,a,,a", "1,2,3,4");

    run("convert @in.csv").prints("a,a_2,c3,a_3", "1,2,3,4");
  }

  @Test
  void quotesAreDataWhenTurnedOff() throws IOException {
    write("in.csv", "id,size", "1,\"big");

    run("convert @in.csv --quote none").prints("id,size", "1,\"\"\"big\"");
  }

  @Test
  void filesOfAFolderOrGlobAreMatchedByColumnName() throws IOException {
    write("in/a.csv", "id,name", "1,Ada");
    write("in/deep/b.csv", "name,id", "Bo,2");
    write("in/_notes.csv", "id,name", "3,No");
    write("in/.hidden.csv", "id,name", "4,No");
    write("in/empty.csv", new byte[0]);

    run("convert @in").prints("id,name", "1,Ada", "2,Bo");
    run("convert @in/a*.csv").prints("id,name", "1,Ada");
  }

  @Test
  void aDashIsStdin() {
    run("convert -", "id;name\n1;Ada\n").prints("id,name", "1,Ada");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false", "GBK,false"})
  void anEncodingComesFromItsMarkOrTheOption(String encoding, boolean marked) throws IOException {
    // In GBK the second byte of the last character is that of a bar.
    write(
        "in.txt",
        ((marked ? "\ufeff" : "") + "id|名称\n1|小米\n2|東\n").getBytes(Charset.forName(encoding)));

    run("convert @in.txt -D mapreduce.input.fileinputformat.split.maxsize=7"
            + (marked ? "" : " --encoding " + encoding))
        .prints("id,名称", "1,小米", "2,東");
  }

  @Test
  void bytesThatAreNotUtf8AreNeverGuessedAt() throws IOException {
    write("in.csv", "id,name\n1,café\n".getBytes(Charset.forName("windows-1252")));

    run("convert @in.csv").fails(1, "in.csv", "--encoding");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"ARROW1 data|Arrow", "SEQ data|SequenceFile", "[[1, 2]]|JSON"})
  void otherFormatsAreRefusedByName(String content, String format) throws IOException {
    write("in", content.replace(' ', format.equals("JSON") ? ' ' : '\0').getBytes(UTF_8));

    run("convert @in").fails(2, format);
  }

  @Test
  void inspectShowsWhatWasFound() throws IOException {
    write("in.txt", "id;name", "1;Ada");

    assertThat(run("inspect @in.txt").output()).contains(";", "UTF-8", "id", "name", "Ada");
  }
}
