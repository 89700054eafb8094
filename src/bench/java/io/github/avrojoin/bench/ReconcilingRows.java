package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.JoinCheck;
import io.github.avrojoin.bench.check.LineChecks;
import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Join;
import io.github.avrojoin.bench.data.Query;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;

/** The rows for diff, upsert and keys. */
final class ReconcilingRows {
  private static final String KEYS = "l_orderkey,l_linenumber";

  private ReconcilingRows() {}

  static void add(Group group, DataSets data) {
    diff(group, data);
    Measurement upsert =
        Product.measurement(
            "upsert",
            "",
            List.of(data.lineitem(), data.lineChanges()),
            Product.launcher(Peers.HEAP)
                .with(
                    "upsert",
                    data.lineitem().path(),
                    data.lineChanges().path(),
                    "--on",
                    KEYS,
                    "-o",
                    Layout.OUTPUT),
            JoinCheck.rowsOf(data.changedLines()));
    Measurement convert =
        Product.measurement(
            "upsert",
            "convert",
            List.of(data.lineitem()),
            Product.launcher(Peers.HEAP)
                .with("convert", data.lineitem().path(), "-o", Layout.OUTPUT),
            JoinCheck.rowsOf(data.lineitemAlone()));
    group.add(
        "upsert", "upsert of 1% into lineitem, Avro", Ratio.SPEED, upsert, Spark.upsert(data));
    group.add("upsert-convert", "The same, against convert", Ratio.TIME, upsert, convert);
    Join orders = data.withOrders();
    group.add(
        "keys",
        "keys of lineitem and orders, against their join",
        Ratio.TIME,
        Product.measurement(
            orders.name(),
            "keys",
            orders.inputs(),
            Product.launcher(Peers.HEAP)
                .with(
                    "keys",
                    orders.left().path(),
                    orders.onlyStep().right().path(),
                    "--format",
                    "csv"),
            LineChecks.firstRow("l_orderkey=o_orderkey,")),
        Product.join(orders, "auto"));
  }

  /** Of a thousand lines, eight change, one goes and one comes. */
  private static void diff(Group group, DataSets data) {
    Input fresh =
        data.derived(
            "lineitem-changed",
            """
            SELECT * EXCLUDE (lot) REPLACE (
              CASE WHEN lot < 8 THEN 'changed' ELSE l_comment END AS l_comment,
              CASE WHEN lot = 8 THEN l_linenumber + 10 ELSE l_linenumber END AS l_linenumber)
            FROM (SELECT *, (l_partkey + l_orderkey) % 1000 AS lot FROM lineitem)\
            """);
    List<String> columns =
        data.lineitemSchema().getFields().stream().map(Schema.Field::name).toList();
    Query query =
        Queries.diff(
            "diff",
            data.linesAndOrders("parquet").get("lineitem"),
            fresh,
            List.of("l_orderkey", "l_linenumber"),
            columns);
    Function<String, Measurement> inHeap =
        heap ->
            Product.query(
                query,
                heap,
                "diff",
                query.table("earlier"),
                query.table("later"),
                "--on",
                KEYS,
                "--rows");
    group.add(
        "diff",
        "diff of two lineitems, 1% differing, Parquet",
        Ratio.SPEED,
        inHeap.apply(Peers.HEAP),
        Spark.query(query));
    group.add(
        "diff-small-heap",
        "The same, 512 MiB heap",
        Ratio.NONE,
        inHeap.apply("512m").as("in 512 MiB").once());
  }
}
