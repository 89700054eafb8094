package io.github.avrojoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.avrojoin.testing.OrcFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.orc.CompressionKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The relocated jar on a real cluster, against the embedded run of the same command. Every task
 * costs a JVM, so each test checks all it can of its jobs.
 */
final class ClusterIT extends ClusterSandbox {
  ClusterIT() {
    super("");
  }

  /** Both make their rows with a combiner of the Java API, from generated classes. */
  @ParameterizedTest
  @CsvSource({"orders, 5", "students, 2"})
  @Tag("slow")
  void exampleRunsFromAndToHdfs(String name, int rows) throws Exception {
    String example = "example " + name + " data/" + name + " -o " + name;
    cluster.embedded(example).succeeds();
    cluster.avrojoin(example).succeeds();

    Path written = assertSameAsEmbedded(name);
    assertThat(written.resolve("text/part-r-00000"))
        .hasSameBinaryContentAs(scratch.resolve(name + "/text/part-r-00000"));
    String avro = "/avro/part-r-00000.avro";
    assertThat(cluster.avroTools("tojson " + written + avro).succeeds().out())
        .hasSize(rows)
        .isEqualTo(cluster.avroTools("tojson " + name + avro).succeeds().out());
  }

  @Test
  void repartitionWithBloomAndSkewCarriesTheUsersSettingsToEveryJob() throws Exception {
    String settings =
        "-D mapreduce.job.queuename=batch -D mapreduce.job.name=nightly"
            + " -D mapreduce.map.memory.mb=384 -D mapreduce.reduce.memory.mb=640 ";
    String join =
        fullJoin("in/customers.csv", "tuned")
            + " --strategy repartition --reducers 2 --bloom on --skew on --codec zstandard";
    cluster.embedded(join).succeeds();
    List<JobHistory> jobs = cluster.jobs(cluster.avrojoin(settings + SPLITS + join).succeeds());

    JsonNode report = Contents.report(assertSameAsEmbedded("tuned").resolve("rows/_report.json"));
    assertThat(report.at("/plan/reason").asText()).contains("bloom on", "skew on");
    assertThat(jobs)
        .extracting(JobHistory::name)
        .containsExactly(
            "nightly: collect the keys of in/customers.csv",
            "nightly: join in/orders.csv with in/customers.csv by repartition");
    for (JobHistory job : jobs) {
      assertThat(job.queue()).endsWith("batch");
      assertThat(job.conf().get("mapreduce.map.memory.mb")).isEqualTo("384");
      // A third of the heap, which is 80% of the container.
      assertThat(job.conf().getLong("mapreduce.reduce.memory.totalbytes", 0))
          .isEqualTo((512L << 20) / 3);
    }
    assertThat(jobs.get(1).mappers()).isEqualTo(3);
    assertThat(jobs.get(1).reducers()).isEqualTo(2);
    assertCountersMatch(jobs.get(1), report);
  }

  @Test
  void broadcastShipsALocalTableAndSurvivesADeadMapper() throws Exception {
    String local = scratch.resolve("in/customers.csv").toUri().toString();
    String join = fullJoin(local, "shipped") + " --strategy broadcast";
    cluster.embedded(join).succeeds();
    String faults = FaultyHdfs.options(scratch, Map.of("m_000001_0", "die"));
    List<JobHistory> jobs = cluster.jobs(cluster.avrojoin(faults + SPLITS + join).succeeds());

    assertSameAsEmbedded("shipped");
    assertThat(jobs)
        .extracting(JobHistory::name)
        .containsExactly(
            "avrojoin: load " + local,
            "avrojoin: join in/orders.csv with " + local + " by broadcast");
    assertThat(jobs.get(1).mappers()).isEqualTo(2);
    assertThat(jobs.get(1).attempts("MAP_ATTEMPT_FAILED")).containsExactly("m_000001_0");
  }

  @Test
  void aJoinIsGroupedAndSortedOverTwoReducers() throws Exception {
    String join =
        "join in/orders.csv in/customers.csv --on customer --strategy repartition --reducers 1"
            + " --rejects totals-wide.csv --overwrite --add digits=regexp_extract(name,'1.')"
            + " --group-by digits,note --agg n=count(*) --agg total=sum(order) --sort-by total,note"
            + " -o totals/rows.csv";
    cluster.embedded(join).succeeds();
    cluster.avrojoin("-D mapreduce.job.reduces=2 " + join).succeeds();
    assertThat(Files.readAllLines(cluster.download("totals").resolve("rows.csv")))
        .hasSizeGreaterThan(10)
        .containsExactlyElementsOf(Files.readAllLines(scratch.resolve("totals/rows.csv")));
  }

  @Test
  void parquetJoinsOrcWithNoClassPathFlags() throws Exception {
    cluster.embedded("convert in/orders.csv -o orders.parquet --rejects wide.csv").succeeds();
    OrcFiles.write(scratch.resolve("names.orc"), 300, CompressionKind.LZ4);
    cluster.tool("hadoop fs -put orders.parquet names.orc .").succeeds();
    String join =
        "join orders.parquet names.orc --on customer=id --strategy repartition --reducers 1 --bloom"
            + " off -o columnar/rows.parquet";
    cluster.embedded(join).succeeds();
    cluster.avrojoin(join).succeeds();

    Path written = cluster.download("columnar").resolve("rows.parquet");
    assertThat(cluster.embedded("convert " + written).succeeds().out())
        .hasSizeGreaterThan(2000)
        .containsExactlyInAnyOrderElementsOf(
            cluster.embedded("convert columnar/rows.parquet").succeeds().out());
  }

  @Test
  @Tag("slow")
  void mergeJoinsBucketsThatConvertWrote() throws Exception {
    String buckets = " --types customer=long --bucket-by customer --buckets 2 --all-strings";
    String orders = "convert in/orders.csv -o merged/orders --rejects merged/rejects.csv" + buckets;
    cluster.embedded(orders).succeeds();
    cluster.avrojoin(SPLITS + orders).succeeds();
    // The other table comes from the embedded runner: both must put a key in the same bucket.
    cluster
        .embedded("convert in/customers.csv -o buckets --rejects unused.csv" + buckets)
        .succeeds();
    cluster.tool("hadoop fs -put buckets .").succeeds();
    String join =
        "join merged/orders buckets --on customer --type full --strategy merge -o merged/rows";
    cluster.embedded(join).succeeds();
    String taskForEachBucket = "-D mapreduce.input.fileinputformat.split.maxsize=1 ";
    List<JobHistory> jobs = cluster.jobs(cluster.avrojoin(taskForEachBucket + join).succeeds());

    assertSameAsEmbedded("merged");
    assertThat(jobs).extracting(JobHistory::mappers).containsExactly(2);
    assertThat(jobs).extracting(JobHistory::reducers).containsExactly(0);
  }

  @Test
  @Tag("slow")
  void deadContainersAndSpeculativeTwinsChangeNothing() throws Exception {
    String join = fullJoin("in/customers.csv", "faults") + " --strategy repartition --reducers 2";
    cluster.embedded(join).succeeds();
    String faults =
        FaultyHdfs.options(
            scratch,
            Map.of(
                "m_000000_0",
                "die",
                "m_000001_0",
                "hang",
                "r_000000_0",
                "die",
                "r_000001_0",
                "hang"));
    // Hadoop gives no twin to an attempt that has told it that it is nearly done.
    String speculation =
        "-D mapreduce.task.progress-report.interval=300000"
            + " -D mapreduce.job.speculative.retry-after-speculate=1000"
            + " -D mapreduce.job.reduce.slowstart.completedmaps=1 ";
    JobHistory job =
        cluster.jobs(cluster.avrojoin(faults + speculation + SPLITS + join).succeeds()).get(0);

    JsonNode report = Contents.report(assertSameAsEmbedded("faults").resolve("rows/_report.json"));
    assertCountersMatch(job, report);
    assertThat(job.attempts("MAP_ATTEMPT_FAILED")).containsExactly("m_000000_0");
    assertThat(job.attempts("MAP_ATTEMPT_KILLED")).contains("m_000001_0");
    assertThat(job.attempts("REDUCE_ATTEMPT_FAILED")).containsExactly("r_000000_0");
    assertThat(job.attempts("REDUCE_ATTEMPT_KILLED")).contains("r_000001_0");
  }

  @Test
  void badRowGivesTheEmbeddedMessageAndIsNotRetried() throws Exception {
    String convert = SPLITS + "convert in/bad.csv --all-strings -o bad/rows";
    List<String> message = cluster.embedded(convert).exitsWith(1).err();
    Launched run = cluster.avrojoin("-D mapreduce.map.speculative=false " + convert).exitsWith(1);

    assertThat(message.get(0)).contains("bad.csv", "2902");
    assertThat(run.err().stream().filter(line -> !line.matches("Tracking .*|.*: \\d+%.*")))
        .containsExactlyElementsOf(message);
    assertThat(Cluster.jobIds(run)).hasSize(1);
    assertThat(cluster.masterLog(Cluster.jobIds(run).get(0)))
        .containsPattern("_m_\\d+_0")
        .doesNotContainPattern("_m_\\d+_1");
    assertNothingLeftOf("bad");
  }

  @Test
  void sigtermKillsTheApplicationAndPublishesNothing() throws Exception {
    String faults = FaultyHdfs.options(scratch, Map.of("m_000000_0", "hang"));
    Launched run =
        cluster.avrojoin(
            faults + "convert in/bad.csv --all-strings --rejects stopped/rejects -o stopped/rows");
    String id = Cluster.firstJob(run);
    cluster.hangingNode(id);

    run.process().destroy();

    run.exitsWith(143);
    assertThat(cluster.tool("yarn application -status application_" + id).succeeds().out())
        .anyMatch(line -> line.strip().equals("Final-State : KILLED"));
    assertNothingLeftOf("stopped");
  }

  @Test
  @Tag("slow")
  void broadcastBudgetFollowsTheContainersHeap() throws Exception {
    String explain =
        " join in/orders.csv in/customers.csv --on customer --rejects unused --explain";
    // Two fifths of the heap, which is 80% of the container.
    String memory = "-D mapreduce.map.memory.mb=%d -D mapreduce.reduce.memory.mb=4000";
    assertThat(
            String.join("\n", cluster.avrojoin(memory.formatted(250) + explain).succeeds().out()))
        .contains("80.0 MiB");
    assertThat(
            String.join("\n", cluster.avrojoin(memory.formatted(1000) + explain).succeeds().out()))
        .contains("320.0 MiB");
  }

  @Test
  @Tag("slow")
  void unnestedTotalsMeetSimilarNamesThroughAShuffle() throws Exception {
    String join =
        "join data/recipes/pushes.jsonl data/recipes/authors.csv --left-unnest payload.commits"
            + " --left-group-by commits.author --left-agg shas=string_agg(commits.sha)"
            + " --right-source-column file --similar commits.author=name --best --type left"
            + " --strategy repartition -o similar.csv";
    cluster.avrojoin(join).succeeds();
    assertThat(cluster.tool("hadoop fs -cat similar.csv").succeeds().out())
        .containsExactlyInAnyOrder(
            "author,shas,login,name,file,similarity",
            "ada,\"a1f,c93\",ada,Ada,authors.csv,1.0",
            "bo,b27,bo,Bo,authors.csv,1.0",
            ",,,,,\"\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "iceberg"})
  @Tag("slow")
  void aDatabaseBecomesALakeTableThatIsUpsertedInPlace(String format) throws Exception {
    Files.writeString(scratch.resolve("paid.csv"), "invoice,shop\n1,s3\n9,s1\n");
    cluster
        .avrojoin(
            "convert data/recipes/shop.sqlite --table invoice --where amount>10 --select invoice,shop --partition-by shop --format %1$s -o %1$s"
                .formatted(format))
        .succeeds();
    cluster
        .avrojoin(
            "upsert %s %s --on invoice --in-place"
                .formatted(format, scratch.resolve("paid.csv").toUri()))
        .succeeds();
    assertThat(cluster.embeddedOnHdfs("convert " + format).succeeds().out())
        .containsExactlyInAnyOrder("invoice,shop", "1,s3", "3,s2", "9,s1");
  }
}
