package io.github.avrojoin.storage.format;

import java.io.Serializable;

/**
 * A slice of a file, and what the file's statistics say of one column there: all its values lie
 * from {@code least} to {@code greatest}. Those are the ends of a long's range where they say
 * nothing, and the wrong way round where there are only nulls.
 */
public record Zone(Slice slice, long rows, long least, long greatest, boolean mayHaveNulls)
    implements Serializable {
  /** The same, where null counts as the least value. */
  public Zone withNullsFirst() {
    return mayHaveNulls ? new Zone(slice, rows, Long.MIN_VALUE, greatest, true) : this;
  }
}
