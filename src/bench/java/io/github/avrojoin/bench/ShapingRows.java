package io.github.avrojoin.bench;

import io.github.avrojoin.bench.check.QueryCheck;
import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Query;
import java.nio.file.Files;
import java.util.Map;

/** The rows for expressions, latest rows, totals and ranges. */
final class ShapingRows {
  private static final String QUERY_3 =
      """
      SELECT l_orderkey, o_orderdate, o_shippriority,
        sum(l_extendedprice * (1 - l_discount)) AS revenue
      FROM customer JOIN orders ON c_custkey = o_custkey JOIN lineitem ON l_orderkey = o_orderkey
      WHERE c_mktsegment = 'BUILDING'
        AND o_orderdate < DATE '1995-03-15' AND l_shipdate > DATE '1995-03-15'
      GROUP BY l_orderkey, o_orderdate, o_shippriority
      ORDER BY revenue DESC, o_orderdate LIMIT 10\
      """;

  private static final String QUERY_3_JOB =
      """
      tables: {customer: customer-parquet, orders: orders-parquet, lineitem: lineitem-parquet}
      from: lineitem
      joins:
        - {table: orders, on: l_orderkey=o_orderkey}
        - {table: customer, on: o_custkey=c_custkey}
      filter:
        - c_mktsegment = 'BUILDING'
        - o_orderdate < date '1995-03-15' and l_shipdate > date '1995-03-15'
      group-by: [l_orderkey, o_orderdate, o_shippriority]
      agg: revenue=sum(l_extendedprice * (1 - l_discount))
      sort-by: [revenue desc, o_orderdate]
      limit: 10
      """;

  private ShapingRows() {}

  static void add(Group group, DataSets data, double scale) {
    query3(group, data);
    latest(group, data);
    ranges(group, data);
    computed(group, data);
    Query totals =
        new DataSets(Layout.DATA, 3 * scale)
            .query(
                "grouped",
                "SELECT l_orderkey, count(*) AS lines, sum(l_extendedprice) AS total FROM lineitem"
                    + " GROUP BY l_orderkey");
    group.add(
        "group-and-sort",
        "lineitem at scale " + DataSets.label(3 * scale) + ", grouped and sorted, 512 MiB heap",
        Ratio.NONE,
        Product.query(
                totals,
                "512m",
                "convert",
                totals.table("lineitem"),
                "--group-by",
                "l_orderkey",
                "--agg",
                "lines=count(*)",
                "--agg",
                "total=sum(l_extendedprice)",
                "--sort-by",
                "total desc")
            .checkedBy(new QueryCheck(totals, "").descendingBy("total"))
            .once());
  }

  private static void query3(Group group, DataSets data) {
    Query query = data.query("query-3", QUERY_3);
    Input job =
        new Input(
            query.table("orders").resolveSibling("query-3.yaml"),
            file -> Files.writeString(file, QUERY_3_JOB));
    group.add(
        "query-3",
        "TPC-H query 3 as a job file, Parquet",
        Ratio.SPEED,
        Product.query(query, Peers.HEAP, "run", job.path()).needing(job),
        Spark.query(query));
  }

  private static void latest(Group group, DataSets data) {
    Query query =
        data.query(
            "latest",
            """
            SELECT customer.*, o_orderkey, o_custkey, o_orderstatus, o_totalprice, o_orderdate,
              o_orderpriority, o_clerk, o_shippriority, o_comment
            FROM customer JOIN (
              SELECT *, row_number() OVER (
                PARTITION BY o_custkey ORDER BY o_orderdate DESC, o_orderkey DESC) AS place
              FROM orders) ON c_custkey = o_custkey AND place = 1\
            """);
    group.add(
        "latest",
        "customer ⋈ the latest of its orders",
        Ratio.SPEED,
        Product.query(
            query,
            Peers.HEAP,
            "join",
            query.table("customer"),
            query.table("orders"),
            "--on",
            "c_custkey=o_custkey",
            "--right-latest",
            "o_orderdate,o_orderkey"),
        Spark.query(query));
  }

  /** Each point also names its range, so that an equal join gives the same rows. */
  private static void ranges(Group group, DataSets data) {
    Input points =
        data.derived(
            "points",
            "SELECT l_orderkey, place, place // 1000 AS own_band FROM (SELECT l_orderkey,"
                + " (hash(l_orderkey, l_linenumber) % 100000000)::BIGINT AS place FROM lineitem)");
    Input bands =
        data.derived(
            "bands",
            "SELECT i AS band, i * 1000 AS low, (i + 1) * 1000 AS high, 'band ' || i AS label FROM"
                + " range(100000) AS rows(i) ORDER BY hash(i)");
    Query query =
        new Query(
            "ranges",
            Map.of("points", points, "bands", bands),
            "SELECT * FROM points JOIN bands ON own_band = band");
    group.add(
        "ranges",
        "points in 100,000 ranges, against an equal join",
        Ratio.TIME,
        Product.query(
                query,
                Peers.HEAP,
                "join",
                points.path(),
                bands.path(),
                "--between",
                "place=low,high")
            .as("by range"),
        Product.query(
                query, Peers.HEAP, "join", points.path(), bands.path(), "--on", "own_band=band")
            .as("by key"));
  }

  /**
   * The filter needs both tables, so that it cannot shrink one first, and it keeps 98% of the rows.
   */
  private static void computed(Group group, DataSets data) {
    String net = "l_extendedprice * (1 - l_discount)";
    String waited = "l_shipdate - o_orderdate";
    Query query =
        data.query(
            "computed",
            "SELECT *, %s AS net, %s AS waited FROM lineitem JOIN orders ON l_orderkey = o_orderkey WHERE waited > 2"
                .formatted(net, waited));
    group.add(
        "computed",
        "lineitem ⋈ orders, two computed columns and a filter",
        Ratio.TIME,
        Queries.joinOrders(
            query,
            Peers.HEAP,
            "--add",
            "net=" + net,
            "--add",
            "waited=" + waited,
            "--filter",
            "waited > 2"),
        Queries.joinOrders(Queries.withOrders(data, "parquet", "*"), Peers.HEAP));
  }
}
