package io.github.avrojoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What only several nodes show. They have Kerberos, as those of real clusters have. */
final class NodesIT extends ClusterSandbox {
  NodesIT() {
    super("--nodes 3 --secure");
  }

  @Test
  void aJoinIsShuffledAmongSecureNodes() throws Exception {
    String join = fullJoin("in/customers.csv", "shuffled") + " --strategy repartition --reducers 2";
    cluster.embedded(join).succeeds();
    // No node has room for two such tasks, which the scheduler might else put on one.
    String large = "-D mapreduce.map.memory.mb=2200 -D mapreduce.reduce.memory.mb=2200 ";
    JobHistory job = cluster.jobs(cluster.avrojoin(large + SPLITS + join).succeeds()).get(0);

    assertCountersMatch(
        job, Contents.report(assertSameAsEmbedded("shuffled").resolve("rows/_report.json")));
    assertThat(job.nodes()).hasSizeGreaterThan(1);
  }

  @Test
  @Tag("slow")
  void aLocalTableIsBroadcast() throws Exception {
    String join =
        fullJoin(scratch.resolve("in/customers.csv").toUri().toString(), "held")
            + " --strategy broadcast";
    cluster.embedded(join).succeeds();
    cluster.avrojoin(SPLITS + join).succeeds();
    assertSameAsEmbedded("held");
  }

  @Test
  @Tag("slow")
  void bucketsAreMergedAndUpdatedInPlace() throws Exception {
    String buckets =
        " --all-strings --types order=long --bucket-by order --buckets 3 --rejects unused.csv"
            + " --overwrite";
    Files.writeString(
        scratch.resolve("changes.csv"), "order,customer,note\n5,1,changed\n9000,2,new\n");
    cluster.embedded("convert in/orders.csv -o merged/orders" + buckets).succeeds();
    cluster.embedded("convert in/bad.csv -o merged/others" + buckets).succeeds();
    cluster.tool("hadoop fs -put merged changes.csv .").succeeds();
    for (String command :
        List.of(
            "upsert merged/orders changes.csv --on order --in-place",
            "join merged/orders merged/others --on order --type full --strategy merge -o"
                + " merged/rows")) {
      cluster.embedded(command).succeeds();
      cluster.avrojoin(command).succeeds();
    }
    assertThat(Contents.of(assertSameAsEmbedded("merged")).get("rows/"))
        .filteredOn(row -> row.matches(".*\"(changed|new)\".*"))
        .hasSize(2);
  }

  @Test
  @Tag("slow")
  void totalsAreSortedOverSeveralReducers() throws Exception {
    String convert =
        "convert in/orders.csv --all-strings --rejects wide.csv --group-by customer --agg"
            + " total=sum(order) --sort-by total,customer -o totals.csv";
    cluster.embedded(convert).succeeds();
    List<JobHistory> jobs =
        cluster.jobs(cluster.avrojoin("-D mapreduce.job.reduces=3 " + SPLITS + convert).succeeds());

    assertThat(cluster.download("totals.csv"))
        .hasSameBinaryContentAs(scratch.resolve("totals.csv"));
    assertThat(jobs.get(jobs.size() - 1).reducers()).isEqualTo(3);
  }

  @Test
  @Tag("slow")
  void eachBlockIsASplitThatNamesItsNode() throws Exception {
    cluster
        .tool("hadoop fs -D dfs.blocksize=16384 -D dfs.replication=1 -put in/orders.csv blocks.csv")
        .succeeds();
    long blocks = (Files.size(scratch.resolve("in/orders.csv")) + 16383) / 16384;
    Launched run =
        cluster
            .avrojoin(
                "-D mapreduce.map.speculative=false convert blocks.csv --all-strings --rejects"
                    + " blocks-wide.csv -o blocks")
            .succeeds();

    assertThat(blocks).isGreaterThan(2);
    // YARN need not grant the wish, so only the wish is checked.
    assertThat(cluster.jobs(run).get(0).splitHosts())
        .hasSize((int) blocks)
        .allMatch(hosts -> hosts.matches("node\\d"));
  }
}
