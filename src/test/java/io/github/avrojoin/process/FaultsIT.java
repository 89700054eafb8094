package io.github.avrojoin.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.avrojoin.testing.Run;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever befalls a run, earlier output stays whole and nothing is left to clean by hand. */
class FaultsIT extends Processes {
  private static final String JOIN =
      "join l.csv r.csv --on id --strategy repartition --format csv ";

  @BeforeEach
  void writeTablesAndEarlierOutput() throws IOException {
    write("l.csv", "id,x", "1,a");
    write("r.csv", "id,y", "1,b");
    write("out/part.csv", "earlier");
    write("out/_SUCCESS", new byte[0]);
  }

  @Test
  void aFailedTaskPublishesNothing() throws Exception {
    Child child = startAndHold(JOIN + "-o out --overwrite");
    write("fail");
    write("open");

    Run run = child.await();

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("the disk is on fire").doesNotContain("\tat ");
    assertEarlierOutput();
  }

  @ParameterizedTest
  @CsvSource({"INT,130,false", "TERM,143,false", "TERM,143,true"})
  void aSignalStopsTheRunAndItCleansUp(String signal, int status, boolean asJobs) throws Exception {
    assumeTrue(
        exec(inShell("kill -" + signal + " $$", List.of())).status() != 0,
        "the build was started with this signal ignored");
    Child child = startAndHold(JOIN + "-o out --overwrite -D avrojoin.hadoop.jobs=" + asJobs);

    exec(inShell("kill -" + signal + " " + child.process().pid(), List.of())).succeeds();

    Run run = child.await();
    assertThat(run.status()).isEqualTo(status);
    assertThat(run.err()).doesNotContain("\tat ");
    assertEarlierOutput();
  }

  @Test
  void theNextRunCleansUpAfterAKilledOne() throws Exception {
    startAndHold(JOIN + "-o out --overwrite").process().destroyForcibly().waitFor();
    assertEarlierOutput();
    assertThat(hidden()).hasSize(1);

    exec(standalone(JOIN + "-o out --overwrite")).succeeds();

    assertThat(hidden()).isEmpty();
    run("convert @out").prints("id,x,y", "1,a,b");
  }

  @Test
  void theNextRunPutsBackOutputThatAKilledOneHadSetAside() throws Exception {
    startAndHold(JOIN + "-o out --overwrite").process().destroyForcibly().waitFor();
    Path aside = Files.createDirectory(path(hidden().get(0).replace(".work", ".old1")));
    Files.move(path("out"), aside.resolve("out"));

    exec(standalone(JOIN + "-o out")).fails(2, "--overwrite");

    assertEarlierOutput();
    // The refused run had no need of temporary files; the first that has clears those too.
    run("convert @l.csv").prints("id,x", "1,a");
  }

  @Test
  void ofTwoRunsRacingForOnePathOneWinsWhole() throws Exception {
    Child first = startAndHold(JOIN + "-o new --select id,x");
    Child second = startAndHold(JOIN + "-o new --select id,y");
    write("open");

    List<Run> runs = List.of(first.await(), second.await());

    assertThat(runs).filteredOn(run -> run.status() == 0).hasSize(1);
    boolean firstWon = runs.get(0).status() == 0;
    run("convert @new").prints(firstWon ? "id,x" : "id,y", firstWon ? "1,a" : "1,b");
  }

  @Test
  void aWriteThatTheDiskRefusesPublishesNothing() throws Exception {
    writeKeyThatMultiplies();

    exec(inShell("ulimit -f 1024; LC_ALL=C exec \"$@\"", standalone(JOIN + "-o out --overwrite")))
        .fails(1, "Cannot write out: File too large");

    assertEarlierOutput();
  }

  @Test
  void aFullStdoutIsAFailure() throws Exception {
    assumeTrue(Files.exists(Path.of("/dev/full")));

    exec(inShell("LC_ALL=C exec \"$@\" >/dev/full", standalone(JOIN))).fails(1, "No space left");
  }

  @Test
  void aFullStdoutPublishesNoOtherOutput() throws Exception {
    assumeTrue(Files.exists(Path.of("/dev/full")));
    exec(inShell("\"$@\" >/dev/full", standalone(JOIN + "-o out --overwrite --text-output -")))
        .fails(1, "stdout");
    assertEarlierOutput();
  }

  @Test
  void aClosedPipeStillPublishesTheOtherOutputs() throws Exception {
    writeKeyThatMultiplies();
    exec(inShell(
            "set -o pipefail; \"$@\" | head -1", standalone(JOIN + "-o new.csv --text-output -")))
        .prints("id,x,y");
    assertThat(read("new.csv").lines()).hasSize(1 + 500 * 500);
  }

  @Test
  void aSignalAfterPublishingLeavesTheStatusZero() throws Exception {
    // Deleting the earlier output keeps the run busy after the new one has appeared.
    for (int i = 0; i < 5000; i++) {
      write("out/old-" + i, new byte[0]);
    }
    Child child = start(standalone(JOIN + "-o out --overwrite"));
    while (child.process().isAlive() && !Files.exists(path("out/_report.json"))) {
      Thread.sleep(1);
    }
    child.process().destroy();
    assertThat(child.await().status()).isZero();
    run("convert @out").prints("id,x,y", "1,a,b");
  }

  @Test
  void aRunInAnotherContainerIsToldAliveOrDeadByItsLock() throws Exception {
    List<String> container =
        List.of("unshare", "--user", "--map-root-user", "--pid", "--fork", "--mount-proc");
    assumeInstalled("unshare");
    assumeTrue(exec(concat(container, List.of("true"))).status() == 0, "no namespaces");
    List<String> neighbour =
        concat(container, standalone("convert l.csv -o other.csv --overwrite"));
    Child live = startAndHold(JOIN + "-o out --overwrite");
    exec(neighbour).succeeds();
    assertThat(hidden()).hasSize(1);
    live.process().destroyForcibly().waitFor();
    exec(neighbour).succeeds();
    assertThat(hidden()).isEmpty();
  }

  @Test
  void aFolderThatCannotBeEnteredIsRefused() throws Exception {
    write("t/a.csv", "id,x", "1,a");
    write("t/closed/b.csv", "id,x", "2,b");
    Files.setPosixFilePermissions(path("t/closed"), PosixFilePermissions.fromString("r--------"));
    List<String> convert = standalone("convert t");
    if (Files.isReadable(path("t/closed/b.csv"))) {
      assumeInstalled("setpriv");
      convert =
          concat(List.of("setpriv", "--bounding-set=-dac_override,-dac_read_search"), convert);
    }
    exec(convert).fails(2, "closed", "Permission denied");
  }

  @Test
  void tablesThatDoNotFitTheHeapBlameTheHeap() throws Exception {
    write("wide.csv", IntStream.range(0, 19_000).mapToObj(n -> "c" + n).collect(joining(",")));
    exec(standalone("join wide.csv wide.csv --on c1")).fails(2, "38,000 columns", "-Xmx");
    exec(standalone(JOIN + "-D avrojoin.hadoop.jobs=true -D mapreduce.task.io.sort.mb=1000"))
        .fails(1, "out of memory", "-Xmx");
  }

  @Test
  void aClosedPipeEndsTheRunQuietly() throws Exception {
    writeKeyThatMultiplies();

    assertThat(exec(inShell("set -o pipefail; \"$@\" | head -1", standalone(JOIN))))
        .isEqualTo(new Run(0, "id,x,y\n", ""));
  }

  @Test
  void anUnclosedQuoteInAFileLargerThanTheHeapIsRefused() throws Exception {
    byte[] rows = "3,plain\n".repeat(1 << 17).getBytes(UTF_8);
    try (OutputStream out = Files.newOutputStream(path("l.csv"))) {
      out.write("id,x\n".getBytes(UTF_8));
      out.write(rows);
      out.write("2,\"open\n".getBytes(UTF_8));
      for (int i = 0; i < 300; i++) {
        out.write(rows);
      }
    }

    exec(standalone("join l.csv r.csv --on id --quiet")).fails(1, "l.csv", "line 131", "quote");
  }

  private void writeKeyThatMultiplies() throws IOException {
    write("l.csv", "id,x", "1,left\n".repeat(500));
    write("r.csv", "id,y", "1,right\n".repeat(500));
  }

  private Child startAndHold(String command) throws IOException, InterruptedException {
    Child child =
        start(
            java(
                command.replace("r.csv", Gate.before(path("r.csv"))) + Gate.OPTION,
                "-cp",
                STANDALONE + File.pathSeparator + PROJECT.resolve("target/test-classes"),
                "io.github.avrojoin.cli.Main"));
    while (!Files.exists(path(Gate.arrival(child.process().pid())))) {
      assertThat(child.process().waitFor(20, TimeUnit.MILLISECONDS))
          .as(Files.readString(child.err()))
          .isFalse();
    }
    return child;
  }

  private List<String> hidden() throws IOException {
    return list("").stream().filter(name -> name.startsWith(".")).toList();
  }

  private void assertEarlierOutput() throws IOException {
    assertThat(list("out")).containsExactly("_SUCCESS", "part.csv");
    assertFile("out/part.csv", "earlier");
  }
}
