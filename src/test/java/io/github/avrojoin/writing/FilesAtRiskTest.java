package io.github.avrojoin.writing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Csv;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilesAtRiskTest extends Sandbox {
  @BeforeEach
  void writeTable() throws IOException {
    write("data/a.csv", "id,x", "1,a");
  }

  @ParameterizedTest
  @CsvSource({"view/a.csv,data/a.csv", "view/day=1,data"})
  void anInputThatIsReachedThroughALinkIsNotReplaced(String link, String target)
      throws IOException {
    Files.createDirectory(path("view"));
    Files.createSymbolicLink(path(link), path(target));
    run("convert @view -o @data/a.csv --overwrite").fails(2, "input");
    assertFile("data/a.csv", "id,x", "1,a");
  }

  @Test
  void theFilesOfTheCallItselfAreNotReplaced() throws IOException {
    write("s.json", AvroFiles.schema("id:'int'", "x:'string'").toString());
    run("convert @data --schema @s.json --report @s.json --overwrite").fails(2, "input");
    write(
        "job.json",
        "{tables: {a: {path: data, schema: s.json}, b: data}, from: a, joins: [{table: b, on:"
            + " id}]}");
    run("run @job.json --report @s.json --overwrite").fails(2, "input");
    run("run @job.json --report @job.json --overwrite").fails(2, "input");
  }

  @Test
  void noFormulaStartsWhereASpreadsheetMayCut() throws IOException {
    List<String> cells =
        List.of("a;=1+1", "a\t@x", "a; \"=x", "a\n+x", "=x;-y", "1;-2.5", "a,=b", "a-b");
    write(
        "in.csv",
        Csv.print(
            Stream.concat(Stream.of("c"), cells.stream()).map(cell -> List.of("k", cell)).toList(),
            ',',
            false));
    assertThat(Csv.parse(run("convert @in.csv --delimiter , --header --spreadsheet-safe").output()))
        .extracting(row -> row.get(1))
        .containsExactly(
            "c", "a;'=1+1", "a\t'@x", "a;' \"=x", "a\n'+x", "'=x;'-y", "1;-2.5", "a,=b", "a-b");
  }
}
