package io.github.avrojoin.faults;

import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest extends Sandbox {
  @Test
  void aDeeplyNestedJobFileIsRefused() throws IOException {
    write("job.yaml", "tables: " + "[".repeat(10_000) + "]".repeat(10_000));
    run("run @job.yaml").fails(2, "job.yaml, line 1", "limit of 8 levels");
  }

  @Test
  void aliasesThatMultiplyAreRefused() throws IOException {
    List<String> lines = new ArrayList<>(List.of("a0: &a0 [" + "x,".repeat(1000) + "x]"));
    for (int level = 1; level < 6; level++) {
      lines.add(
          "a%d: &a%d [%s]"
              .formatted(level, level, String.join(", ", nCopies(9, "*a" + (level - 1)))));
    }
    write("job.yaml", lines.toArray(String[]::new));
    run("run @job.yaml").fails(2, "aliases", "limit");
  }

  @Test
  void aSchemaIsReadUpToTheLimitAndRefusedPastIt() throws IOException {
    AvroFiles.write(path("deep.avro"), AvroFiles.row(nested(490), List.of()));
    run("convert @deep.avro").prints("k", "[]");
    AvroFiles.write(path("deeper.avro"), AvroFiles.row(nested(900), List.of()));
    run("convert @deeper.avro").fails(2, "deeper.avro", "limit of 500 levels");
  }

  private static Schema nested(int levels) {
    return AvroFiles.schema(
        "k:" + "{'type':'array','items':".repeat(levels) + "'long'" + "}".repeat(levels));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b", "a%b", "a[b", "a,b"})
  void aTemporaryFolderMayHaveAnyName(String name) throws IOException {
    write("in.csv", "id,x", "1,a");
    Path unusual = Files.createDirectory(path(name));
    run("join @in.csv @in.csv --on id -D 'avrojoin.tmp.dir=" + unusual + "'")
        .prints("id,x,x_right", "1,a,a");
    assertThat(unusual).isEmptyDirectory();
  }

  @Test
  void aTemporaryFolderThatCannotBeWrittenIsNamed() throws IOException {
    write("in.csv", "id,x", "1,a");
    run("convert @in.csv -D avrojoin.tmp.dir=" + path("in.csv/tmp"))
        .fails(1, "in.csv/tmp", "avrojoin.tmp.dir");
  }

  @Test
  void helpAndAdviceSayWhatIsMeant() {
    assertThat(run("run --help").output()).contains(" ${NAME}");
    run("join a b c --on id").fails(2, "\"c\"", "job file");
  }
}
