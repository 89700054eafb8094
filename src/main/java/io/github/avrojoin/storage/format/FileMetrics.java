package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.key.ValueRange;
import java.util.Map;
import java.util.OptionalLong;

/**
 * What a table's log records of a new file.
 *
 * @param columns by their positions; the nested ones are left out
 */
public record FileMetrics(long rows, Map<Integer, OfColumn> columns) {
  /**
   * One column's.
   *
   * @param nulls how many it has, if that is known
   */
  public record OfColumn(long bytes, OptionalLong nulls, ValueRange values) {}
}
