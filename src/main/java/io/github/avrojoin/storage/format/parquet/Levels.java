package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The definition or repetition levels of a page that is being written. */
final class Levels {
  private static final int[] NONE = {};

  private final int greatest;
  private int[] levels = NONE;
  private int count;

  /** Those after so many are all the greatest, and are not written out unless another follows. */
  private int listed;

  Levels(int greatest) {
    this.greatest = greatest;
  }

  int count() {
    return count;
  }

  void addGreatest(int more) {
    count += more;
  }

  void add(int level) {
    if (listed < count || count == levels.length) {
      list(1);
    }
    levels[count] = level;
    listed = ++count;
  }

  /**
   * Adds levels that the caller must set, in the array that it gives, from the earlier {@link
   * #count} on.
   */
  int[] extend(int more) {
    list(more);
    count += more;
    listed = count;
    return levels;
  }

  private void list(int more) {
    if (levels.length < count + more) {
      levels = Arrays.copyOf(levels, Math.max(count + more, count + count / 2));
    }
    Arrays.fill(levels, listed, count, greatest);
  }

  /** Appends them as a data page of version 1 has them, and starts again. */
  void finish(ByteBuilder out) {
    if (greatest > 0) {
      int start = out.length();
      out.addLittleEndian(0, Integer.BYTES);
      if (listed == 0) {
        Hybrid.addRun(greatest, count, Hybrid.width(greatest), out);
      } else {
        list(0);
        Hybrid.encode(levels, count, Hybrid.width(greatest), out);
      }
      ByteBuffer.wrap(out.array())
          .order(ByteOrder.LITTLE_ENDIAN)
          .putInt(start, out.length() - start - Integer.BYTES);
    }
    count = 0;
    listed = 0;
  }
}
