package io.github.avrojoin.reading;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FoldersTest extends Sandbox {
  @BeforeEach
  void writeTable() throws IOException {
    write("t/a.csv", "id,city", "1,Oslo");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t", "t/*.csv", "t/*/*.csv"})
  void aDanglingLinkIsRefused(String table) throws IOException {
    Files.createSymbolicLink(path("t/b.csv"), path("gone.csv"));
    run("convert @" + table).fails(2, "b.csv is a link to", "gone.csv");
  }

  @Test
  void aGlobIsNotTroubledByWhatItLeavesOut() throws IOException {
    Files.createSymbolicLink(path("t/b.txt"), path("gone.txt"));
    run("convert @t/*.csv").prints("id,city", "1,Oslo");
  }

  @Test
  void aNameThatIsNotTextIsRefused() throws Exception {
    Process copy =
        new ProcessBuilder("sh", "-c", "cp a.csv \"$(printf 'b\\351.csv')\"")
            .directory(path("t").toFile())
            .start();
    assumeTrue(copy.waitFor() == 0, "this file system takes only text as names");
    run("convert @t").fails(2, "the name of", "Rename it");
  }

  @Test
  void aFileThatALinkBringsInTwiceIsReadOnce() throws IOException {
    Files.createSymbolicLink(path("t/latest.csv"), path("t/a.csv"));
    assertThat(run("convert @t --strict").prints("id,city", "1,Oslo").err())
        .contains("latest.csv", "twice");
    run("convert @t/*.csv").prints("id,city", "1,Oslo");
  }

  @Test
  void aLinkToAPartitionAddsNoRows() throws IOException {
    write("p/day=2/a.csv", "id,v", "1,x");
    Files.createSymbolicLink(path("p/current"), path("p/day=2"));
    run("convert @p").prints("id,v,day", "1,x,2");
    run("convert @p/*/a.csv").prints("id,v", "1,x");
    Files.createSymbolicLink(path("p/day=3"), path("p/day=2"));
    run("convert @p").prints("id,v,day", "1,x,2", "1,x,3");
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/00000000000000000000.json,Delta",
    ".hoodie/hoodie.properties,Hudi",
    "_spark_metadata/0,Spark",
    "metadata/v1.metadata.json,Iceberg"
  })
  void aTableWithALogIsRefusedFromAboveAndWithin(String log, String kind) throws IOException {
    write("lake/t/data/a.csv", "id,city", "2,Lima");
    write("lake/t/" + log, "{}");
    Files.createSymbolicLink(path("t/link"), path("lake/t/data"));
    for (String table : List.of("t", "t/link", "lake", "lake/t/data", "lake/t/data/*.csv")) {
      run("convert @" + table).fails(2, kind, "--plain-files");
    }
    run("convert @lake/t").fails(kind.matches("Delta|Iceberg") ? 1 : 2, kind);
    run("convert @lake/t/data --plain-files").prints("id,city", "2,Lima");
  }

  @Test
  void hivesDeltasAreRefusedButAUsersAreNot() throws IOException {
    write("t/delta_2024_01/b.csv", "id,city", "2,Lima");
    run("convert @t").prints("id,city", "1,Oslo", "2,Lima");
    write("t/delta_0000001_0000001_0000/b.csv", "id,city", "3,Pune");
    run("convert @t").fails(2, "Hive");
    run("convert @t/*/b.csv").fails(2, "Hive");
  }

  @Test
  void anUnfinishedCopyIsPassedOverAndAnUnderscoreMayStartAPartition() throws IOException {
    write("u/_day=mon/a.csv", "id", "1");
    write("u/_day=mon/b.csv._COPYING_", "id", "2");
    write("u/_logs/a.csv", "id", "3");
    assertThat(run("convert @u").prints("id,_day", "1,mon").err()).contains("b.csv._COPYING_");
  }

  @ParameterizedTest
  @CsvSource({
    "ts = 2024-03-04T10:00:00Z,1",
    "ts >= 2024-03-04T10:30:00,2",
    "ts < 2024-03-04 12:00:00+01:00,1",
    "ts = 2024-03-04 11:00:00,2"
  })
  void sparksTimestampFoldersCompareByTime(String condition, int id) throws IOException {
    write("u/ts=2024-03-04 10%3A00%3A00/a.csv", "id", "1");
    write("u/ts=2024-03-04 11%3A00%3A00.0/a.csv", "id", "2");
    for (String types : List.of("", "--types ts=timestamp")) {
      run("join @u @u --on id --select id " + types + " --where '" + condition + "'")
          .prints("id", String.valueOf(id));
    }
  }

  @Test
  void sparksTimestampFoldersAreNotDoubledByOurs() throws IOException {
    write("u/ts=2024-03-04 10%3A00%3A00/a.csv", "id", "1");
    write("u/_SUCCESS", new byte[0]);
    write("new.csv", "id,ts", "2,2024-03-04 10:00:00");
    run("convert @new.csv --types ts=timestamp --partition-by ts --format csv -o @u --overwrite")
        .fails(1, "cannot be replaced");
  }
}
