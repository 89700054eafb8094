package io.github.avrojoin.data.key;

import io.github.avrojoin.data.value.ValueFormat;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One part of a key: where it lies in a row, and how it is read.
 *
 * @param path the position of the field, then those within nested records
 * @param readAs the type that this text is read as, because the other side has it
 */
public record KeyColumn(
    List<Integer> path,
    KeyNormalization normalization,
    @Nullable Schema readAs,
    ValueFormat valueFormat)
    implements Serializable {
  public static KeyColumn exact(int field) {
    return new KeyColumn(List.of(field), KeyNormalization.EXACT, null, ValueFormat.PLAIN);
  }

  /** The same column, after its field has moved. */
  public KeyColumn at(int field) {
    List<Integer> moved = new ArrayList<>(path);
    moved.set(0, field);
    return new KeyColumn(List.copyOf(moved), normalization, readAs, valueFormat);
  }
}
