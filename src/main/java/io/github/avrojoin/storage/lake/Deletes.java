package io.github.avrojoin.storage.lake;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** The rows of one file that a snapshot no longer has. */
record Deletes(Roaring64NavigableMap positions, List<ByValue> values) implements Serializable {
  /** The deletes by the values of some columns, of which only some of the delete files apply. */
  record ByValue(EqualityDeletes all, BitSet files) implements Serializable {}

  static Deletes none() {
    return new Deletes(new Roaring64NavigableMap(), List.of());
  }

  boolean isEmpty() {
    return positions.isEmpty() && values.isEmpty();
  }
}
