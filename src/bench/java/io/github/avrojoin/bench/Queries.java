package io.github.avrojoin.bench;

import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.Query;
import java.util.List;

/** The work that SQL defines, and the calls of avrojoin that do it. */
final class Queries {
  static final String FOUR_COLUMNS = "l_orderkey,l_extendedprice,o_custkey,o_orderdate";

  private Queries() {}

  static Query withOrders(DataSets data, String name, String columns) {
    return data.query(
        name, "SELECT " + columns + " FROM lineitem JOIN orders ON l_orderkey = o_orderkey");
  }

  static Measurement joinOrders(Query query, String heap, String... options) {
    return Product.query(
        query,
        heap,
        Command.of(
                "join",
                query.table("lineitem"),
                query.table("orders"),
                "--on",
                "l_orderkey=o_orderkey")
            .with(List.of(options))
            .words()
            .toArray());
  }
}
