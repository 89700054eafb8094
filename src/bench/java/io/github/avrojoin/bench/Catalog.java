package io.github.avrojoin.bench;

import static io.github.avrojoin.bench.Product.forced;
import static io.github.avrojoin.bench.data.DataSets.label;

import io.github.avrojoin.bench.check.JoinCheck;
import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.Join;
import io.github.avrojoin.bench.data.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Every row of the benchmark. */
final class Catalog {
  private static final String BROADCAST = "broadcast";
  private static final String REPARTITION = "repartition";

  /** The group that has the rows of the others that the manual shows. */
  static final String FIGURES = "figures";

  /** Four main rows, for a quick look. */
  static final String HEADLINE = "headline";

  static final Set<String> HEADLINE_ROWS =
      Set.of("lineitem-csv", "events-csv-two", "lineitem-parquet", "spark-orders");

  private static final Set<String> FIGURE_GROUPS =
      Set.of("single", "start", "lake", "databases", "similar");
  private static final Set<String> FIGURE_ROWS =
      Set.of(
          "spark-orders", "spark-visits", "query-3", "computed", "two-cores", "ten-times-parquet");

  private static final int LINES_PER_ORDER = 4;
  private static final int SKEW_REDUCERS = 8;

  private final List<Row> rows = new ArrayList<>();
  private final double scale;
  private final DataSets data;
  private final Join orders;
  private final Join part;

  private Catalog(double scale) {
    this.scale = scale;
    this.data = new DataSets(Layout.DATA, scale);
    this.orders = data.withOrders();
    this.part = data.withPart();
  }

  static List<Row> rows(double scale) {
    var catalog = new Catalog(scale);
    SingleMachineRows.add(catalog.group("single"), catalog.data);
    catalog.peers(catalog.group("peers"));
    catalog.pipeline(catalog.group("pipeline"));
    catalog.formats(catalog.group("formats"));
    ShapingRows.add(catalog.group("shaping"), catalog.data, scale);
    ReconcilingRows.add(catalog.group("reconcile"), catalog.data);
    LakeRows.add(catalog.group("lake"), catalog.data);
    DatabaseRows.add(catalog.group("databases"), scale);
    SimilarRows.add(catalog.group("similar"), scale);
    catalog.plan(catalog.group("plan"));
    catalog.overhead(catalog.group("overhead"));
    catalog.memory(catalog.group("memory"));
    StartRows.add(catalog.group("start"), catalog.data);
    return List.copyOf(catalog.rows);
  }

  static boolean isFigure(Row row) {
    return FIGURE_GROUPS.contains(row.group()) || FIGURE_ROWS.contains(row.name());
  }

  private Group group(String group) {
    return (name, work, ratio, product, peers) ->
        rows.add(new Row(group, name, work, ratio, product, List.of(peers)));
  }

  private void peers(Group group) {
    avroPeers(group, part, "lineitem ⋈ part");
    avroPeers(group, orders, "lineitem ⋈ orders");
    avroPeers(group, data.visits(), "visits ⋈ accounts");
    group.add(
        "csv-to-avro",
        "lineitem, CSV → typed Avro",
        Ratio.SPEED,
        Product.toAvro(data, data.lineitemCsv(), "csv"),
        Spark.toAvro(data, data.lineitemCsv(), "csv"));
  }

  private static void avroPeers(Group group, Join join, String work) {
    Measurement shuffled = forced(join, REPARTITION);
    String shuffledWork = work + ", shuffle forced";
    group.add(
        "spark-" + join.name(), work + ", Avro → Avro", Ratio.SPEED, auto(join), Spark.join(join));
    group.add(
        "spark-shuffle-" + join.name(),
        shuffledWork,
        Ratio.SPEED,
        shuffled,
        Spark.shuffledJoin(join));
  }

  private void pipeline(Group group) {
    Join join = data.fourTables();
    group.add(
        "four-tables",
        "lineitem ⋈ orders ⋈ part ⋈ supplier",
        Ratio.SPEED,
        Product.pipeline(join),
        Spark.join(join));
  }

  private void formats(Group group) {
    Query all = Queries.withOrders(data, "parquet", "*");
    Query four = Queries.withOrders(data, "parquet-four", Queries.FOUR_COLUMNS);
    Measurement allColumns = Queries.joinOrders(all, Peers.HEAP);
    Measurement fourColumns =
        Queries.joinOrders(four, Peers.HEAP, "--select", Queries.FOUR_COLUMNS);
    group.add(
        "parquet",
        "lineitem ⋈ orders, Parquet → Parquet",
        Ratio.SPEED,
        allColumns,
        Spark.query(all));
    group.add("parquet-four", "The same, 4 columns", Ratio.SPEED, fourColumns, Spark.query(four));
    group.add("parquet-pruning", "4 columns against all", Ratio.TIME, fourColumns, allColumns);
    group.add(
        "json-to-avro",
        "lineitem, JSON Lines → Avro",
        Ratio.SPEED,
        Product.toAvro(data, data.lineitemJson(), "json"),
        Spark.toAvro(data, data.lineitemJson(), "json"));
  }

  private void plan(Group group) {
    Join skewed = data.skewed();
    Join selective = data.selective();
    Measurement bloomOn =
        Product.join(
            selective, "repartition, bloom on", "--strategy", REPARTITION, "--bloom", "on");
    Measurement bloomOff =
        Product.join(
            selective, "repartition, bloom off", "--strategy", REPARTITION, "--bloom", "off");
    Measurement spread =
        Product.join(
            skewed,
            SKEW_REDUCERS + " reducers",
            "--strategy",
            REPARTITION,
            "--reducers",
            String.valueOf(SKEW_REDUCERS));

    group.add(
        "auto-uniform",
        "auto, uniform keys",
        Ratio.TIME,
        auto(orders),
        forced(orders, BROADCAST),
        forced(orders, REPARTITION));
    group.add(
        "auto-skewed",
        "auto, half of the rows on one key",
        Ratio.TIME,
        auto(skewed),
        forced(skewed, BROADCAST),
        forced(skewed, REPARTITION));
    group.add(
        "auto-selective",
        "auto, 1% of the rows match",
        Ratio.TIME,
        auto(selective),
        forced(selective, BROADCAST),
        bloomOn);
    group.add(
        "auto-bucketed",
        "auto, bucketed tables",
        Ratio.TIME,
        bucketed("auto"),
        bucketed("merge"),
        bucketed(BROADCAST),
        bucketed(REPARTITION));
    group.add(
        "skew-balance",
        "repartition, half of the rows on one key",
        Ratio.busiestReducer(SKEW_REDUCERS),
        spread.once());
    group.add(
        "bloom-bytes",
        "bloom, 1% of the rows match",
        Ratio.SHUFFLED_BYTES,
        bloomOn,
        bloomOff.once());
    group.add(
        "merge",
        "merge, bucketed lineitem ⋈ orders",
        Ratio.SPEED,
        bucketed("merge"),
        bucketed(REPARTITION));
  }

  private void overhead(Group group) {

    group.add(
        "limit-part",
        "lineitem ⋈ part, broadcast",
        Ratio.TIME,
        forced(part, BROADCAST),
        Peers.limit(part, 1));
    group.add(
        "limit-orders",
        "lineitem ⋈ orders, broadcast",
        Ratio.TIME,
        forced(orders, BROADCAST),
        Peers.limit(orders, LINES_PER_ORDER));
    Measurement twoCores =
        Runtime.getRuntime().availableProcessors() == 2 ? auto(orders) : auto(orders).onCores(2);
    group.add(
        "two-cores",
        "lineitem ⋈ orders, two cores",
        Ratio.SPEED,
        twoCores,
        auto(orders).onCores(1));
  }

  private void memory(Group group) {
    group.add(
        "ten-times-the-data",
        "lineitem ⋈ orders at scale " + label(5 * scale) + ", 512 MiB heap",
        Ratio.TIME,
        inSmallHeap(5 * scale),
        inSmallHeap(scale / 2));
    group.add(
        "ten-times-parquet",
        "lineitem ⋈ orders at scale "
            + label(5 * scale)
            + " against "
            + label(scale / 2)
            + ", Parquet → Parquet, 512 MiB heap",
        Ratio.TIME,
        parquetInSmallHeap(5 * scale),
        parquetInSmallHeap(scale / 2));
    oneKey(group, data.oneKey(), "against two rows");
    oneKey(group, data.oneKeyLargePartner(), "against a large table");
  }

  private void oneKey(Group group, Join join, String partner) {
    String work = label(scale) + " GB on one key, %s, " + partner + ", 256 MiB heap";
    group.add(
        join.name() + "-left",
        work.formatted("left"),
        Ratio.NONE,
        Product.joinInHeap("256m", join, "big on the left").once());
    // The rows are the same, and the check needs the table it holds in memory to be the small one.
    Measurement swapped =
        Product.joinInHeap("256m", join.swapped(), "big on the right")
            .checkedBy(JoinCheck.rowsOf(join));
    group.add(join.name() + "-right", work.formatted("right"), Ratio.NONE, swapped.once());
  }

  private static Measurement auto(Join join) {
    return Product.join(join, "auto");
  }

  /** Checked against the original tables, so that a row lost in bucketing shows too. */
  private Measurement bucketed(String strategy) {
    return forced(Product.bucketed(orders), strategy).checkedBy(JoinCheck.rowsOf(orders));
  }

  private static Measurement inSmallHeap(double scale) {
    Join join = new DataSets(Layout.DATA, scale).withOrders();
    return Product.joinInHeap("512m", join, "at scale " + label(scale)).once();
  }

  private static Measurement parquetInSmallHeap(double scale) {
    return Queries.joinOrders(
            Queries.withOrders(
                new DataSets(Layout.DATA, scale), "parquet at scale " + label(scale), "*"),
            "512m")
        .once();
  }
}
