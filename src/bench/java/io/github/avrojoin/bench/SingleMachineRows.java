package io.github.avrojoin.bench;

import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.Input;
import java.util.Map;
import java.util.function.Function;

/** The rows against the faster of DuckDB and Polars. */
final class SingleMachineRows {
  private final Group group;
  private final String name;
  private final Function<String, Map<String, Input>> tables;
  private final FileJoin.Side left;
  private final FileJoin.Side right;

  private SingleMachineRows(
      Group group,
      Function<String, Map<String, Input>> tables,
      FileJoin.Side left,
      FileJoin.Side right) {
    this.group = group;
    this.tables = tables;
    this.left = left;
    this.right = right;
    name = left.table();
  }

  static void add(Group group, DataSets data) {
    new SingleMachineRows(
            group,
            data::linesAndOrders,
            new FileJoin.Side("lineitem", "l_orderkey"),
            new FileJoin.Side("orders", "o_orderkey"))
        .addAll("l_extendedprice,o_orderdate");
    new SingleMachineRows(
            group,
            data::eventsAndUsers,
            new FileJoin.Side("events", "event_user"),
            new FileJoin.Side("users", "user_key"))
        .addAll("event_id,city");
  }

  private void addAll(String twoColumns) {
    add("csv", "csv", "*", 1.1);
    add("csv", "csv", twoColumns, 0.6);
    add("csv", "parquet", "*", 0.75);
    add("parquet", "parquet", "*", 0.75);
    add("parquet", "parquet", twoColumns, 0.4);
  }

  private void add(String from, String to, String columns, double goal) {
    boolean all = columns.equals("*");
    String row = name + "-" + from + (from.equals(to) ? "" : "-" + to) + (all ? "" : "-two");
    FileJoin join = new FileJoin(row, tables.apply(from), left, right, columns, to);
    group.add(
        row,
        "%s ⋈ %s, %s → %s%s"
            .formatted(name, right.table(), title(from), title(to), all ? "" : ", 2 columns"),
        Goal.timesAsFast(goal),
        join.product(),
        join.duckDb(),
        join.polars());
  }

  private static String title(String format) {
    return format.equals("csv") ? "CSV" : "Parquet";
  }
}
