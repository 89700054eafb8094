package io.github.avrojoin.command.discover;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.row.Row;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Counts, for each of some candidates, the rows of a table that have each key of the other's
 * sample.
 */
final class Tally implements Consumer<Row> {
  /** By candidate, and then by the slot of its key. */
  final int[][] partners;

  long rows;
  private final KeyEncoder[] encoders;
  private final int[] encoderOf;
  private final KeyCounts[] keys;
  private final long[] hashes;

  /** Candidates may share an encoder. {@code encoderOf} and {@code keys} are by candidate. */
  Tally(KeyEncoder[] encoders, int[] encoderOf, KeyCounts[] keys) {
    this.encoders = encoders;
    this.encoderOf = encoderOf;
    this.keys = keys;
    hashes = new long[encoders.length];
    partners = Stream.of(keys).map(counts -> new int[counts.slots()]).toArray(int[][]::new);
  }

  @Override
  public void accept(Row row) {
    rows++;
    for (int i = 0; i < encoders.length; i++) {
      hashes[i] = encoders[i].encode(row) ? Hashes.of(encoders[i].key()) : 0;
    }
    for (int i = 0; i < keys.length; i++) {
      int slot = keys[i].slotOf(hashes[encoderOf[i]]);
      if (keys[i].rowsAt(slot) > 0) {
        partners[i][slot]++;
      }
    }
  }

  Tally plus(Tally other) {
    rows += other.rows;
    for (int i = 0; i < partners.length; i++) {
      for (int slot = 0; slot < partners[i].length; slot++) {
        partners[i][slot] += other.partners[i][slot];
      }
    }
    return this;
  }
}
