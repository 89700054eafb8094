package io.github.avrojoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
final class KerberosIT extends ClusterSandbox {
  private static final String JOIN =
      "join %s in/customers.csv --on customer --rejects %2$s/rejects.csv -o %2$s/rows --strategy"
          + " %3$s";

  KerberosIT() {
    super("--secure");
  }

  @BeforeEach
  void getATicket() throws Exception {
    kinit("1h");
  }

  private void kinit(String lifetime) throws Exception {
    cluster
        .tool("exec kinit -l " + lifetime + " -k -t " + cluster.folder + "/keytab root")
        .succeeds();
  }

  @Test
  void anExpiredTicketIsNamedAndAKeytabNeedsNone() throws Exception {
    String join = JOIN.formatted("in/orders.csv", "keytab", "repartition");
    cluster.embedded(join).succeeds();
    kinit("3s");
    Cluster.await("the ticket's end", () -> cluster.tool("exec klist -s").process().waitFor() != 0);

    for (Launched run : List.of(cluster.avrojoin(join), cluster.embeddedOnHdfs(join))) {
      assertThat(String.join("\n", run.exitsWith(2).err()))
          .contains("Kerberos ticket has expired", "kinit")
          .doesNotContain("\tat ", "Exception");
    }
    cluster
        .avrojoin(
            "-D avrojoin.kerberos.principal=root -D avrojoin.kerberos.keytab="
                + cluster.folder
                + "/keytab "
                + join)
        .succeeds();
    getATicket();
    assertSameAsEmbedded("keytab");
  }

  @Test
  void theEmbeddedRunnerWorksOnASecureHdfs() throws Exception {
    String join = JOIN.formatted("in/orders.csv", "embedded", "repartition");
    cluster.embedded(join).succeeds();
    cluster.embeddedOnHdfs(join).succeeds();
    assertSameAsEmbedded("embedded");
  }

  @Test
  void outputIsStagedWithinItsEncryptionZone() throws Exception {
    cluster.tool("hadoop key create secret").succeeds();
    cluster.tool("hadoop fs -mkdir zone").succeeds();
    cluster.tool("hdfs crypto -createZone -keyName secret -path /user/root/zone").succeeds();
    String join = JOIN.formatted("in/orders.csv", "zone/out", "broadcast");
    cluster.embedded(join).succeeds();

    cluster.avrojoin(join).succeeds();

    assertSameAsEmbedded("zone/out");
    assertThat(
            cluster
                .avrojoin("convert in/customers.csv --overwrite -o zone")
                .exitsWith(2)
                .err()
                .get(0))
        .contains("encryption zone");
    assertThat(cluster.avrojoin("convert zone/out/rows").succeeds().out())
        .containsExactlyInAnyOrderElementsOf(
            cluster.embedded("convert zone/out/rows").succeeds().out());
  }

  /** The input is on another file system than the job's files, and so needs a token of its own. */
  @Test
  void outputIsStagedWithinItsViewFsMount() throws Exception {
    cluster.tool("hadoop fs -mkdir /mounted").succeeds();
    String mounts =
        "-D fs.viewfs.mounttable.all.link./a=hdfs://localhost:8020/user/root/in -D"
            + " fs.viewfs.mounttable.all.link./b=hdfs://localhost:8020/mounted ";
    cluster.embedded(JOIN.formatted("in/orders.csv", "viewed", "repartition")).succeeds();

    cluster
        .avrojoin(
            mounts
                + JOIN.formatted("viewfs://all/a/orders.csv", "viewfs://all/b/out", "repartition"))
        .succeeds();

    assertThat(Contents.of(cluster.download("/mounted/out")).get("rows/"))
        .isNotEmpty()
        .isEqualTo(Contents.of(scratch.resolve("viewed")).get("rows/"));
  }
}
