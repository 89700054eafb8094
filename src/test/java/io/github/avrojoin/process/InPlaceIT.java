package io.github.avrojoin.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.avrojoin.cli.Main;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An upsert in place leaves its table wholly old or wholly new, whatever befalls it. */
class InPlaceIT extends Processes {
  private static final String CLASS_PATH =
      STANDALONE + File.pathSeparator + PROJECT.resolve("target/test-classes");
  private static final Set<String> OLD = Set.of("id,zone", "1,n", "2,s");
  private static final Set<String> NEW = Set.of("id,zone", "1,n", "2,e", "3,w");

  @BeforeEach
  void writeTables() throws IOException {
    write("old.csv", "id,zone", "1,n", "2,s");
    write("changes.csv", "id,zone", "2,e", "3,w");
  }

  private Set<String> rows(String table) {
    return Set.copyOf(run("convert @" + table).output().lines().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"base.avro", "base --partition-by zone"})
  void aKillAtAnyStepLeavesTheOldTableOrTheNew(String written) throws Exception {
    assumeTrue(Runtime.version().feature() < 24, "this Java has no security manager");
    String base = "table/" + written.split(" ", -1)[0];
    run("convert @old.csv -o @table/" + written).succeeds();
    exec(java(
            "upsert " + base + " changes.csv --on id --in-place",
            "-Djava.security.manager=allow",
            "-cp",
            CLASS_PATH,
            Stepwise.class.getName()))
        .succeeds();
    Set<Set<String>> seen = new HashSet<>();
    for (String state : list("states")) {
      String left = "states/" + state + "/" + base;
      // Only Linux swaps folders in one step. Elsewhere the next run puts the table back.
      if (base.endsWith(".avro") || OS.LINUX.isCurrentOs()) {
        seen.add(rows(left));
      }
      run("upsert @" + left + " @changes.csv --on id --in-place").succeeds();
      assertThat(rows(left)).isEqualTo(NEW);
    }
    assertThat(seen).containsExactlyInAnyOrder(OLD, NEW);
  }

  @Test
  void aFullDiskLeavesTheTableAsItWas() throws Exception {
    write(
        "changes.csv",
        "id,zone",
        IntStream.range(0, 3000)
            .mapToObj(id -> id + "," + "z".repeat(500))
            .collect(Collectors.joining("\n")));
    exec(inShell(
            "ulimit -f 1024; LC_ALL=C exec \"$@\"",
            standalone("upsert old.csv changes.csv --on id --in-place")))
        .fails(1, "Cannot write ", "File too large");
    assertThat(rows("old.csv")).isEqualTo(OLD);
  }

  @Test
  void ofTwoRunsAtOnceTheLaterFailsAndLosesNothing() throws Exception {
    run("convert @old.csv -o @base").succeeds();
    write("other.csv", "id,zone", "4,x");
    Child slow =
        start(
            java(
                "upsert base "
                    + Gate.before(path("other.csv"))
                    + " --on id --in-place"
                    + Gate.OPTION,
                "-cp",
                CLASS_PATH,
                Main.class.getName()));
    while (slow.process().isAlive() && !Files.exists(path(Gate.arrival(slow.process().pid())))) {
      Thread.sleep(20);
    }
    run("upsert @base @changes.csv --on id --in-place").succeeds();
    write("open");
    slow.await().fails(1, "base");
    assertThat(rows("base")).isEqualTo(NEW);
  }
}
