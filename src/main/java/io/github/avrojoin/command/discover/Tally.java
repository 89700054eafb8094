package io.github.avrojoin.command.discover;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.Keys;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Counts, for each of some candidates, the rows of a table that have each key of the other's
 * sample.
 */
final class Tally implements Consumer<Batch> {
  /** By candidate, and then by the slot of its key. */
  final int[][] partners;

  long rows;
  private final KeyEncoder[] encoders;
  private final int[] encoderOf;
  private final KeyCounts[] keys;

  /** Candidates may share an encoder. {@code encoderOf} and {@code keys} are by candidate. */
  Tally(KeyEncoder[] encoders, int[] encoderOf, KeyCounts[] keys) {
    this.encoders = encoders;
    this.encoderOf = encoderOf;
    this.keys = keys;

    partners = Stream.of(keys).map(counts -> new int[counts.slots()]).toArray(int[][]::new);
  }

  @Override
  public void accept(Batch batch) {
    rows += batch.size();
    List<Keys> found = Stream.of(encoders).map(encoder -> encoder.encode(batch)).toList();
    for (int i = 0; i < keys.length; i++) {
      Keys own = found.get(encoderOf[i]);
      long[] hashes = own.hashes();
      for (int row = 0; row < batch.size(); row++) {
        int slot = keys[i].slotOf(hashes[row]);
        if (own.canMatch(row) && keys[i].rowsAt(slot) > 0) {
          partners[i][slot]++;
        }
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
