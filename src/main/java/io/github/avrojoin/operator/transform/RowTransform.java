package io.github.avrojoin.operator.transform;

import io.github.avrojoin.data.batch.Batch;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Changes, drops or multiplies single rows. It travels to the tasks serialized. */
public interface RowTransform extends Serializable {
  /** A transform at work, for one thread. */
  @FunctionalInterface
  interface Operator {
    /** The new rows, which may be fewer or none, valid until the next call. */
    Batch apply(Batch rows);

    /**
     * More rows that the last batch has given; null once there are none. Only a table's scan asks.
     */
    default @Nullable Batch more() {
      return null;
    }

    /**
     * How many rows it has made beyond one for each that it got, once there are no {@link #more}.
     */
    default long gained() {
      return 0;
    }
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
        .reduce(OperatorPair::new)
        .orElse(rows -> rows);
  }
}
