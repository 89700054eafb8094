package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.util.Arrays;

/**
 * Entries as a {@link PageCursor} reads them, in an array that has {@link Flat#SPARE_BYTES}, and
 * their number.
 */
public record Page(ByteSlice entries, int rows) {
  /** The page that is all of a buffer, which must not change afterwards. */
  public static Page of(ByteBuilder entries, int rows) {
    entries.reserve(Flat.SPARE_BYTES);
    return new Page(entries.slice(), rows);
  }

  public Page copy() {
    return new Page(
        new ByteSlice()
            .set(
                Arrays.copyOfRange(entries.array, entries.from, entries.to + Flat.SPARE_BYTES),
                0,
                entries.length()),
        rows);
  }
}
