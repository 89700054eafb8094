package io.github.avrojoin.key;

import io.github.avrojoin.row.Types;
import java.io.Serializable;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The key of one side of a join.
 *
 * @param columns its parts; in an as-of join the time is the last
 * @param timeName the time's column in an as-of join
 */
public record KeySpec(List<KeyColumn> columns, boolean nullsMatch, @Nullable String timeName)
    implements Serializable {
  /** The type to read text as when it may hold plain numbers or timestamps. */
  public static Schema numberOrTimestamp() {
    return Schema.createUnion(Types.named("big-decimal"), Types.named("timestamp"));
  }

  /** The key by which a table is bucketed. */
  public static KeySpec exact(List<Integer> fields) {
    return new KeySpec(fields.stream().map(KeyColumn::exact).toList(), false, null);
  }
}
