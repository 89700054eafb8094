package io.github.avrojoin.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/**
 * The base of tests that share a cluster, with the same small tables in its HDFS and in a local
 * folder.
 */
@Tag("cluster")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ClusterSandbox {
  /** Cuts the orders in two. */
  static final String SPLITS = "-D mapreduce.input.fileinputformat.split.maxsize=25000 ";

  private final String options;
  Path scratch;
  Cluster cluster;

  /** Takes the options of {@code tools/cluster start}. */
  ClusterSandbox(String options) {
    this.options = options;
  }

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    scratch = folder;
    // One key is hot, some are null, both sides have strays, and both have rows that are too wide.
    write(
        "orders.csv",
        "order,customer,note",
        3000,
        i ->
            i
                + ","
                + (i % 97 == 0 ? "" : i % 3 == 0 ? "7" : String.valueOf(i % 400))
                + (i % 701 == 700 ? ",too,wide" : ",注" + i % 10));
    write(
        "customers.csv",
        "customer,name",
        300,
        i -> (i == 5 ? "" : String.valueOf(i * 7 % 500)) + (i == 9 ? ",too,wide" : ",name" + i));
    write("bad.csv", "order,customer,note", 3000, i -> i + (i == 2900 ? ",1,too,wide" : ",1,fine"));
    cluster = new Cluster(scratch);
    cluster.start(options);
    PathUtils.copyDirectory(Path.of("data").toAbsolutePath(), scratch.resolve("data"));
    cluster.tool("hadoop fs -put in data .").succeeds();
  }

  @AfterAll
  void stop() throws Exception {
    if (cluster != null) {
      cluster.stop();
    }
  }

  static String fullJoin(String customers, String out) {
    return ("join in/orders.csv %s --on customer --type full -o %2$s/rows --rejects"
            + " %2$s/rejects.csv --left-unmatched %2$s/left --right-unmatched %2$s/right.avro")
        .formatted(customers, out);
  }

  /** Gives a local copy of what the cluster wrote. */
  Path assertSameAsEmbedded(String folder) throws Exception {
    Path written = cluster.download(folder);
    Map<String, List<String>> expected = Contents.of(scratch.resolve(folder));
    Map<String, List<String>> actual = Contents.of(written);
    assertThat(actual.keySet()).isNotEmpty().isEqualTo(expected.keySet());
    expected.forEach(
        (table, rows) -> {
          assertThat(rows.isEmpty()).as(table + " is empty").isEqualTo(table.endsWith("_SUCCESS"));
          assertThat(actual.get(table)).as(table).isEqualTo(rows);
        });
    return written;
  }

  static void assertCountersMatch(JobHistory job, JsonNode report) {
    assertThat(job.counters()).containsEntry("rows written", report.path("rows_written").asLong());
    for (String side : List.of("left", "right")) {
      for (String count : List.of("matched", "unmatched")) {
        assertThat(job.counters())
            .containsEntry(
                "join 1: " + side + " rows " + count, report.path(side).path(count).asLong());
      }
    }
  }

  void assertNothingLeftOf(String output) throws Exception {
    assertThat(cluster.tool("hadoop fs -ls -C").succeeds().out())
        .contains("in")
        .doesNotContain(output)
        .noneMatch(name -> name.startsWith(".avrojoin"));
  }

  private void write(String name, String header, int rows, IntFunction<String> row)
      throws Exception {
    Files.writeString(
        Files.createDirectories(scratch.resolve("in")).resolve(name),
        Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(row))
            .collect(joining("\n", "", "\n")));
  }
}
