package io.github.avrojoin.bench.data;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A result that SQL defines, in words that DuckDB and Spark both know.
 *
 * @param tables folders of Parquet, by their names in the SQL
 */
public record Query(String name, Map<String, Input> tables, String sql) {
  public List<Input> inputs() {
    return List.copyOf(new TreeMap<>(tables).values());
  }

  public Path table(String table) {
    return tables.get(table).path();
  }
}
