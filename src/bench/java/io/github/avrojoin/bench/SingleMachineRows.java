package io.github.avrojoin.bench;

import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Ledger;
import io.github.avrojoin.bench.data.Query;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The rows against DuckDB and Polars. */
final class SingleMachineRows {
  /** Two tables by their names, and their keys. */
  private record Pair(String left, String leftKey, String right, String rightKey) {}

  private static final Pair LINES = new Pair("lineitem", "l_orderkey", "orders", "o_orderkey");
  private static final Pair EVENTS = new Pair("events", "event_user", "users", "user_key");
  private static final Pair SALES = new Pair("sales", "sold_item", "offers", "offered_item");

  private final Group group;
  private final DataSets data;

  private SingleMachineRows(Group group, DataSets data) {
    this.group = group;
    this.data = data;
  }

  static void add(Group group, DataSets data) {
    var rows = new SingleMachineRows(group, data);
    rows.formats(EVENTS, data::eventsAndUsers, "event_id,city");
    rows.formats(LINES, data::linesAndOrders, "l_extendedprice,o_orderdate");
    rows.join(
        "repeated-keys",
        "Repeated number keys, zstd, 2 columns",
        SALES,
        data.salesAndOffers(),
        "inner",
        "sale,price",
        "parquet");
    rows.join(
        "left-join",
        "events ⋈ users, left join, Parquet → Parquet",
        EVENTS,
        data.eventsAndUsers("parquet"),
        "left",
        "*",
        "parquet");
    rows.totals();
    rows.upsert("neighbouring", data.neighbouringEntries());
    rows.upsert("scattered", data.scatteredEntries());
    rows.diff();
  }

  private void formats(Pair pair, Function<String, Map<String, Input>> tables, String twoColumns) {
    innerJoin(pair, tables, "csv", "csv", "*");
    innerJoin(pair, tables, "csv", "csv", twoColumns);
    innerJoin(pair, tables, "csv", "parquet", "*");
    innerJoin(pair, tables, "parquet", "parquet", "*");
    innerJoin(pair, tables, "parquet", "parquet", twoColumns);
  }

  private void innerJoin(
      Pair pair,
      Function<String, Map<String, Input>> tables,
      String from,
      String to,
      String columns) {
    boolean all = columns.equals("*");
    join(
        pair.left + "-" + from + (from.equals(to) ? "" : "-" + to) + (all ? "" : "-two"),
        "%s ⋈ %s, %s → %s%s"
            .formatted(pair.left, pair.right, title(from), title(to), all ? "" : ", 2 columns"),
        pair,
        tables.apply(from),
        "inner",
        columns,
        to);
  }

  private void join(
      String name,
      String title,
      Pair pair,
      Map<String, Input> tables,
      String type,
      String columns,
      String format) {
    var query =
        new Query(
            name,
            tables,
            "SELECT %s FROM %s %s JOIN %s ON %s = %s"
                .formatted(columns, pair.left, type, pair.right, pair.leftKey, pair.rightKey));
    var work = new FileWork(query, format);
    Path left = query.table(pair.left);
    Path right = query.table(pair.right);
    Command call =
        Command.of("join", left, right, "--on", pair.leftKey + "=" + pair.rightKey, "--type", type)
            .with(columns.equals("*") ? List.<String>of() : List.of("--select", columns));
    group.add(
        name,
        title,
        Ratio.SPEED,
        work.product(call.words().toArray()),
        work.duckDb(),
        work.polars("join", left, pair.leftKey, right, pair.rightKey, type, columns));
  }

  /** The sums and the count of TPC-H query 1. */
  private void totals() {
    String groups = "l_returnflag,l_linestatus";
    String filter = "l_shipdate <= date '1998-09-02'";
    Map<String, String> totals =
        new TreeMap<>(
            Map.of(
                "sum_qty",
                "sum(l_quantity)",
                "sum_base_price",
                "sum(l_extendedprice)",
                "sum_discount",
                "sum(l_discount)",
                "sum_disc_price",
                "sum(l_extendedprice * (1 - l_discount))",
                "sum_charge",
                "sum(l_extendedprice * (1 - l_discount) * (1 + l_tax))",
                "count_order",
                "count(*)"));
    String columns =
        totals.entrySet().stream()
            .map(total -> total.getValue() + " AS " + total.getKey())
            .collect(Collectors.joining(", "));
    Query query =
        data.query(
            "totals",
            "SELECT %1$s, %2$s FROM lineitem WHERE %3$s GROUP BY %1$s"
                .formatted(groups, columns, filter));
    Command call =
        Command.of("convert", query.table("lineitem"), "--filter", filter, "--group-by", groups);
    for (Map.Entry<String, String> total : totals.entrySet()) {
      call = call.with("--agg", total.getKey() + "=" + total.getValue());
    }
    var work = new FileWork(query, "parquet");
    group.add(
        "totals",
        "Totals of lineitem, as in TPC-H query 1",
        Ratio.SPEED,
        work.product(call.words().toArray()),
        work.duckDb());
  }

  private void upsert(String spread, Input changes) {
    Input base = data.ledger();
    var query =
        new Query(
            "upsert-" + spread,
            Map.of("base", base, "changes", changes),
            "SELECT * FROM base ANTI JOIN changes USING (entry) UNION ALL SELECT * FROM changes");
    var work = new FileWork(query, "parquet");
    group.add(
        query.name(),
        "upsert of " + spread + " keys, Parquet",
        Ratio.SPEED,
        work.product("upsert", base.path(), changes.path(), "--on", "entry"),
        work.duckDb(),
        work.polars("upsert", base.path(), changes.path(), "entry"));
  }

  private void diff() {
    Input earlier = data.ledger();
    Input later = data.laterLedger();
    var work =
        new FileWork(
            Queries.diff("diff-ledger", earlier, later, List.of("entry"), Ledger.COLUMNS),
            "parquet");
    group.add(
        "diff-ledger",
        "diff, 1% differing, Parquet",
        Ratio.SPEED,
        work.product("diff", earlier.path(), later.path(), "--on", "entry", "--rows"),
        work.duckDb(),
        work.polars("diff", earlier.path(), later.path(), "entry"));
  }

  private static String title(String format) {
    return format.equals("csv") ? "CSV" : "Parquet";
  }
}
