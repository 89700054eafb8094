package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.UntypedOrder;
import java.io.Serializable;
import java.util.Optional;
import org.apache.avro.Schema;

/** What becomes of the rows that share a key. It travels to the tasks serialized. */
public sealed interface Grouping extends Serializable permits Totals, Latest, Copies, Gathering {
  /** The record of the rows that it gives. */
  Schema output();

  /** What it does, as a plan shows it. */
  String description();

  /** Whether all rows are one group, which gives a row even if there are none. */
  default boolean isGlobal() {
    return false;
  }

  /** Throws if the untyped values of a column, over all tasks, have no one order. */
  default void check(UntypedOrder order) {}

  /** A key such that it changes nothing if no two rows share it. */
  default Optional<KeySpec> keepsUnique() {
    return Optional.empty();
  }

  Grouper bind();
}
