package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Spill;
import java.io.Closeable;
import java.io.IOException;

/**
 * Joins rows that arrive in key order. Within a key, the rows of the build side must come first.
 */
public interface SortedJoin extends Closeable {
  void accept(Side side, ByteSlice key, ByteSlice row) throws IOException;

  void finish() throws IOException;

  /** Lets go of a key's rows on disk, which a failure would leave open. */
  @Override
  default void close() throws IOException {}

  static SortedJoin of(Side buildSide, JoinEmitter emitter, Spill spill) {
    return emitter.spec().condition().sortedJoin(buildSide, emitter, spill);
  }
}
