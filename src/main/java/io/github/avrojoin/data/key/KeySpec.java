package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.Types;
import java.io.Serializable;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.avro.Schema;

/**
 * The key of one side of a join.
 *
 * @param columns its parts; those that are compared by order come last
 */
public record KeySpec(List<KeyColumn> columns, boolean nullsMatch, Ordered ordered)
    implements Serializable {
  /**
   * The parts that are compared by order: none, a point, or the two ends of a range.
   *
   * @param option the one that names them, for messages
   */
  public record Ordered(String option, List<String> names) implements Serializable {
    public static final Ordered NONE = new Ordered("", List.of());
  }

  /** The same key, for rows whose fields lie elsewhere. */
  public KeySpec moved(IntUnaryOperator positions) {
    return new KeySpec(
        columns.stream()
            .map(column -> column.at(positions.applyAsInt(column.path().get(0))))
            .toList(),
        nullsMatch,
        ordered);
  }

  /** The type to read text as when it may hold plain numbers or timestamps. */
  public static Schema numberOrTimestamp() {
    return Schema.createUnion(Types.named("big-decimal"), Types.named("timestamp"));
  }

  /** The key by which a table is bucketed. */
  public static KeySpec exact(List<Integer> fields) {
    return new KeySpec(fields.stream().map(KeyColumn::exact).toList(), false, Ordered.NONE);
  }
}
