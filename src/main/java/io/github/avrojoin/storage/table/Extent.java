package io.github.avrojoin.storage.table;

import io.github.avrojoin.storage.format.Slice;
import java.io.Serializable;

/**
 * What was really read for a slice.
 *
 * @param from where the slice begins
 * @param to where it ends
 * @param start where its first row was taken to start
 * @param end where the row after its last starts
 * @param reachedEnd whether the file has no rows after these
 * @param repeatedHeaders how many copies of the header were passed over
 */
public record Extent(
    String file, long from, long to, long start, long end, boolean reachedEnd, long repeatedHeaders)
    implements Serializable {

  public boolean isOf(Slice slice) {
    return file.equals(slice.file().name()) && from == slice.from() && to == slice.to();
  }

  /** Whether reading went on to the end of the slice. */
  public boolean isWhole() {
    return reachedEnd || end >= to;
  }

  /** Whether no row lies between this and the next slice of its file, and none in both. */
  public boolean isFollowedBy(Extent next) {
    return end == next.start || (reachedEnd && next.start == next.end);
  }
}
