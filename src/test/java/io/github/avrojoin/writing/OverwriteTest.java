package io.github.avrojoin.writing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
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
}
