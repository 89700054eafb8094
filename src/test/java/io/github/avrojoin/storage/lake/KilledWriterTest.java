package io.github.avrojoin.storage.lake;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Kills an upsert between the arrival of its first file in the table and its commit, or soon after.
 */
class KilledWriterTest extends Sandbox {
  @ParameterizedTest
  @CsvSource({"delta,t/id=0", "iceberg,t/data/id=0"})
  void theTableIsAtTheOldVersionOrTheNewAndTakesTheNextRun(String format, String partition)
      throws IOException, InterruptedException {
    write(
        "a.csv",
        Stream.concat(Stream.of("id,n"), IntStream.range(0, 20).mapToObj(id -> id + ",1"))
            .toArray(String[]::new));
    run("convert @a.csv -o @t --partition-by id --format " + format).succeeds();
    String upsert = "upsert @t @a.csv --on id --right-add n=2 --in-place";
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                "io.github.avrojoin.cli.Main"));
    command.addAll(words(upsert));
    Process writer =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(path("log").toFile())
            .start();
    try {
      while (writer.isAlive() && list(partition).size() < 2) {
        Thread.sleep(1);
      }
    } finally {
      writer.destroyForcibly().waitFor();
    }
    assertThat(list(partition)).as(read("log")).hasSize(2);
    String totals = "convert @t --group-by n --agg rows=count(*)";
    assertThat(run(totals).output()).isIn("n,rows\n1,20\n", "n,rows\n2,20\n");
    run(upsert).succeeds();
    run(totals).prints("n,rows", "2,20");
  }
}
