package io.github.avrojoin.bench;

import io.github.avrojoin.bench.data.DataSets;
import io.github.avrojoin.bench.data.Input;
import io.github.avrojoin.bench.data.Query;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The work that SQL defines, and the calls of avrojoin that do it. */
final class Queries {
  static final String FOUR_COLUMNS = "l_orderkey,l_extendedprice,o_custkey,o_orderdate";

  private Queries() {}

  static Query withOrders(DataSets data, String name, String columns) {
    return data.query(
        name, "SELECT " + columns + " FROM lineitem JOIN orders ON l_orderkey = o_orderkey");
  }

  /** The rows of {@code diff --rows}, for tables that have no nulls. */
  static Query diff(
      String name, Input earlier, Input later, List<String> keys, List<String> columns) {
    return new Query(
        name,
        Map.of("earlier", earlier, "later", later),
        """
        SELECT CASE WHEN a.%1$s IS NULL THEN 'added' WHEN b.%1$s IS NULL THEN 'removed'
          ELSE 'changed' END AS change, %2$s
        FROM earlier a FULL JOIN later b ON %3$s WHERE %4$s\
        """
            .formatted(
                keys.get(0),
                each(columns, "coalesce(b.%1$s, a.%1$s) AS %1$s", ", "),
                each(keys, "a.%1$s = b.%1$s", " AND "),
                each(columns, "a.%1$s IS DISTINCT FROM b.%1$s", " OR ")));
  }

  private static String each(List<String> columns, String pattern, String separator) {
    return columns.stream().map(pattern::formatted).collect(Collectors.joining(separator));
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
