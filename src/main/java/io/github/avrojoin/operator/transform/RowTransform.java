package io.github.avrojoin.operator.transform;

import io.github.avrojoin.data.row.Row;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Changes or drops single rows. It travels to the tasks serialized. */
public interface RowTransform extends Serializable {
  /** A transform at work, for one thread. */
  @FunctionalInterface
  interface Operator {
    /** The new row, valid until the next call; null if it is dropped. */
    @Nullable Row apply(Row row);
  }

  /** The record of the rows that it gives. */
  Schema output();

  Operator bind();

  /** What it does, as a plan shows it; empty if that is not worth showing. */
  default Optional<String> description() {
    return Optional.empty();
  }

  /** Whether the values that it gives for the column of this name are new ones. */
  default boolean computes(String column) {
    return false;
  }

  /** All of these, one after another. */
  static Operator bindAll(List<RowTransform> transforms) {
    return transforms.stream()
        .map(RowTransform::bind)
        .reduce(
            (first, second) ->
                row -> {
                  Row between = first.apply(row);
                  return between == null ? null : second.apply(between);
                })
        .orElse(row -> row);
  }
}
