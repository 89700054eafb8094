package io.github.avrojoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** It leaves its cluster a node short, so it has one of its own. */
@Tag("slow")
final class NodeLossIT extends ClusterSandbox {
  NodeLossIT() {
    super("--nodes 3 --secure");
  }

  @Test
  void aNodeThatDiesDuringTheShuffleChangesNothing() throws Exception {
    String join = fullJoin("in/customers.csv", "lost") + " --strategy repartition --reducers 2";
    cluster.embedded(join).succeeds();
    // One mapper never ends, which keeps the reducers in their shuffle.
    Launched run =
        cluster.avrojoin(
            FaultyHdfs.options(scratch, Map.of("m_000000_0", "hang"))
                + "-D mapreduce.map.speculative=false -D"
                + " mapreduce.input.fileinputformat.split.maxsize=9000 "
                + join);
    String id = Cluster.firstJob(run);
    String node = cluster.hangingNode(id);
    Cluster.await(
        "the shuffle",
        () -> cluster.hasLogged("containers/application_" + id, "about to shuffle output"));

    cluster.tool("kill " + node).succeeds();

    run.succeeds();
    assertSameAsEmbedded("lost");
    assertThat(cluster.hasLogged("ResourceManager.log", "from RUNNING to LOST")).isTrue();
  }
}
