package io.github.avrojoin.writing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OverwriteTest extends Sandbox {
  @BeforeEach
  void writeTable() throws IOException {
    write("in/t.csv", "id,v", "1,a");
  }

  @Test
  void aFileIsReplacedOnlyWhenAsked() throws IOException {
    write("out.csv", "earlier");

    run("convert @in -o @out.csv").fails(2, "--overwrite");
    assertFile("out.csv", "earlier");

    run("convert @in -o @out.csv --overwrite").succeeds();
    assertFile("out.csv", "id,v", "1,a");
  }

  @Test
  void aFolderIsReplacedOnlyIfItIsMarkedAsOutput() throws IOException {
    write("out/thesis.txt", "mine");

    run("convert @in -o @out --overwrite").fails(2, "_SUCCESS");
    assertThat(list("out")).containsExactly("thesis.txt");

    write("out/_SUCCESS", new byte[0]);
    run("convert @in -o @out --overwrite").succeeds();
    run("convert @out").prints("id,v", "1,a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"in", "in/t.csv", "in/new.csv", "in/../in/new", "link/t.csv", ""})
  void anInputIsNeverWrittenOver(String output) throws IOException {
    write("_SUCCESS", new byte[0]);
    Files.createSymbolicLink(path("link"), path("in"));

    run("convert @in --overwrite -o @" + output).fails(2, "input");

    assertThat(list("in")).containsExactly("t.csv");
  }

  @Test
  void aFailedRunLeavesEarlierOutputAsItWas() throws IOException {
    write("out.csv", "earlier");

    run("convert @in --types v=int -o @out.csv --overwrite --text-output @new/copy.csv")
        .fails(1, "t.csv");

    assertFile("out.csv", "earlier");
    assertThat(list("")).containsExactly("in", "out.csv");
  }

  @ParameterizedTest
  @CsvSource({
    "sales/_delta_log/00000000000000000000.json,a Delta table",
    "a/.b/sales/.hoodie/hoodie.properties,a Hudi table",
    "id=1/sales/metadata/v1.metadata.json,an Iceberg table",
    ".hoodie/hoodie.properties,a Hudi table"
  })
  void aFolderThatHoldsALakeTableIsNeverReplaced(String log, String kind) throws IOException {
    write("out/_SUCCESS", new byte[0]);
    write("out/" + log, "{}");
    run("convert @in -o @out --overwrite").fails(2, kind);
    run("convert @in -o @out --overwrite --partition-by id").fails(2, kind);
    assertFile("out/" + log, "{}");
  }

  @Test
  void aPartitionOfAHudiTableIsNotReplaced() throws IOException {
    write("t/.hoodie/hoodie.properties", "");
    write("t/day=1/_SUCCESS", new byte[0]);
    run("convert @in -o @t/day=1 --overwrite").fails(2, "a Hudi table");
    assertThat(list("t/day=1")).containsExactly("_SUCCESS");
  }

  @Test
  void aLinkToALakeTableGoesAndTheTableStays() throws IOException {
    write("lake/_delta_log/0.json", "{}");
    write("out/_SUCCESS", new byte[0]);
    write("out/metadata/notes.txt", "plain");
    Files.createSymbolicLink(path("out/link"), path("lake"));
    run("convert @in -o @out --overwrite").succeeds();
    assertThat(list("out")).containsExactly("_SUCCESS", "_report.json", "part-m-00000.avro");
    assertFile("lake/_delta_log/0.json", "{}");
  }

  @Test
  void noChecksumOfAnOldFileStays() throws IOException {
    run("convert @in -o @out --partition-by v --text-output @out.csv").succeeds();
    write(".out.csv.crc", "stale");
    write("out/._report.json.crc", "stale");
    write(".new.csv.crc", "stale");
    run("convert @in -o @out --partition-by v --text-output @out.csv --rejects @new.csv"
            + " --overwrite")
        .succeeds();
    assertThat(list("")).containsExactly("in", "new.csv", "out", "out.csv");
    assertThat(list("out")).containsExactly("_SUCCESS", "_report.json", "v=a");
  }
}
