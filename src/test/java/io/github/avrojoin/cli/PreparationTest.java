package io.github.avrojoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PreparationTest extends Sandbox {
  @Test
  void aJoinOfTextIsQuietWhereJavasTemporaryFolderCannotBeWritten() throws Exception {
    Path table = write("a.csv", "k,a", "1,2");
    List<String> call =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + table,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
    call.addAll(words("join @a.csv @a.csv --on k --quiet"));
    Process join =
        new ProcessBuilder(call)
            .redirectOutput(path("out.csv").toFile())
            .redirectError(path("errors").toFile())
            .start();
    assertThat(join.waitFor()).isZero();
    assertFile("out.csv", "k,a,a_right", "1,2,2");
    assertThat(read("errors")).doesNotContain("Exception");
  }
}
