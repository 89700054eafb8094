package io.github.avrojoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.release.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * S3 as MinIO serves it, through {@code hadoop jar} and through the archive with its connector
 * added.
 */
@Tag("slow")
final class StoreIT extends ClusterSandbox {
  private static final String SECRET = "test-secret";
  private static final String KEYS =
      "-D fs.s3a.access.key=test-access -D fs.s3a.secret.key=" + SECRET + " ";
  private static final String STORE =
      KEYS
          + "-D fs.s3a.endpoint=http://127.0.0.1:9000 -D fs.s3a.endpoint.region=us-east-1 -D"
          + " fs.s3a.path.style.access=true -D"
          + " fs.s3a.aws.credentials.provider=org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider"
          + " ";
  private static final String JOIN =
      "join %1$sin/orders.csv %1$sin/customers.csv --on customer --type full --strategy repartition"
          + " --reducers 2 --rejects %1$s%2$s/rejects.csv -o %1$s%2$s/rows";
  private static final String BUCKET = "s3a://tables/";

  StoreIT() {
    super("--store");
  }

  @BeforeAll
  void addTheConnector() throws Exception {
    cluster
        .launch("-xzf " + Shell.built("avrojoin-*-bin.tar.gz") + " --strip-components=1", "tar")
        .succeeds();
    assertThat(String.join("\n", archive("convert s3a://tables/in/orders.csv").exitsWith(2).err()))
        .contains("avrojoin add-s3");
    cluster.launch("add-s3", scratch + "/bin/avrojoin").succeeds();
    shell("-put in " + BUCKET).succeeds();
  }

  private Launched archive(String arguments) throws IOException {
    return cluster.tool("exec bin/avrojoin " + STORE + arguments);
  }

  private Launched shell(String arguments) throws IOException {
    return cluster.tool("hadoop fs " + KEYS + arguments);
  }

  private List<String> names(String folder) throws Exception {
    return shell("-ls -C " + BUCKET + folder).succeeds().out().stream()
        .map(path -> path.replaceFirst(".*/", ""))
        .toList();
  }

  private void assertSameRows(String folder) throws Exception {
    Path copy = scratch.resolve(folder + "-copy");
    shell("-get " + BUCKET + folder + " " + copy).succeeds();
    assertThat(names(folder)).containsExactly("rejects.csv", "rows");
    assertThat(Contents.of(copy))
        .containsOnlyKeys("rejects.csv", "rows/", "rows/_SUCCESS", "rows/_report.json");
    assertThat(Contents.of(copy).get("rows/"))
        .isNotEmpty()
        .isEqualTo(Contents.of(scratch.resolve(folder)).get("rows/"));
    assertThat(Files.readString(copy.resolve("rows/_report.json"))).doesNotContain(SECRET);
  }

  @Test
  void theClustersTasksUploadTheRowsAndNoSecretIsLeft() throws Exception {
    cluster.embedded(JOIN.formatted("", "tasks")).succeeds();
    Launched run =
        cluster.avrojoin(KEYS + JOIN.formatted(BUCKET, "tasks") + " --verbose").succeeds();

    assertSameRows("tasks");
    JobHistory job = cluster.jobs(run).get(0);
    assertThat(job.counters("FileSystemCounter").get("S3A_BYTES_WRITTEN")).isPositive();
    assertThat(cluster.masterLog(Cluster.jobIds(run).get(0))).contains("MagicS3GuardCommitter");
    assertThat(job.conf()).noneMatch(setting -> setting.getValue().contains(SECRET));
    assertThat(run.err()).noneMatch(line -> line.contains(SECRET));
    assertThat(cluster.hasLogged("", SECRET)).isFalse();
  }

  @Test
  void theEmbeddedRunnerReplacesAFolderAndAFailedRunLeavesItAlone() throws Exception {
    cluster.embedded(JOIN.formatted("", "embedded")).succeeds();
    archive(JOIN.formatted(BUCKET, "embedded") + " --where customer=7").succeeds();
    archive(JOIN.formatted(BUCKET, "embedded") + " --overwrite").succeeds();
    archive(
            SPLITS
                + "convert s3a://tables/in/bad.csv --all-strings --overwrite -o"
                + " s3a://tables/embedded/rows")
        .exitsWith(1);
    assertSameRows("embedded");
  }

  @Test
  void parquetAndLakeTablesAreReadFromTheStore() throws Exception {
    cluster
        .launch("-xf " + Path.of("src/test/resources/lake/tables.tar.xz").toAbsolutePath(), "tar")
        .succeeds();
    shell("-put delta_vectors iceberg_vectors " + BUCKET).succeeds();
    String join =
        "join %1$sdelta_vectors %1$siceberg_vectors --on id --strategy repartition --sort-by id";
    List<String> rows = cluster.embedded(join.formatted("")).succeeds().out();

    cluster.avrojoin(KEYS + join.formatted(BUCKET) + " -o s3a://tables/lake.parquet").succeeds();

    assertThat(archive("convert s3a://tables/lake.parquet").succeeds().out())
        .hasSize(416)
        .isEqualTo(rows);
    assertThat(archive(join.formatted(BUCKET)).succeeds().out()).isEqualTo(rows);
  }

  @Test
  void aKilledRunLeavesNoSuccessAndItsLockStopsNobody() throws Exception {
    String convert =
        "convert in/orders.csv --types order=long --rejects wide.csv --add part=order%80"
            + " --partition-by part --overwrite -o s3a://tables/killed/rows";
    archive(convert).succeeds();
    Launched run = archive(convert);
    Path stored = cluster.folder.resolve("store/tables/killed/rows");
    Cluster.await(
        "publishing",
        () -> !Files.exists(stored.resolve("_SUCCESS/xl.meta")) || !run.process().isAlive());

    run.process().destroyForcibly();

    run.exitsWith(137);
    assertThat(names("killed/rows")).doesNotContain("_SUCCESS");
    assertThat(archive("convert s3a://tables/killed/rows").exitsWith(1).err().get(0))
        .contains("a run was killed");
    // This is all that a run on another machine leaves: no process to look for, and no more beats.
    String other = "s3a://tables/killed/.avrojoin-00000000-1-00000000";
    shell("-mkdir " + other + ".work " + other + ".lock").succeeds();
    shell("-touchz " + other + ".work/alive").succeeds();
    archive(convert).succeeds();
    String count = " --agg n=count(*) --agg total=sum(order)";
    assertThat(archive("convert s3a://tables/killed/rows" + count).succeeds().out())
        .isEqualTo(
            cluster
                .embedded("convert in/orders.csv --rejects unused.csv" + count)
                .succeeds()
                .out());
  }
}
