package io.github.avrojoin.match;

import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.sort.PageCursor;
import java.util.List;
import java.util.stream.IntStream;

/** The right rows of an as-of join, sorted by key and time and searched by halving. */
final class AsOfIndex extends RowIndex {
  private final AsOf condition;
  private final JoinSpec spec;
  private final int[] sorted;

  AsOfIndex(AsOf condition, JoinSpec spec, List<ByteSlice> pages) {
    super(pages);
    this.condition = condition;
    this.spec = spec;
    PageCursor a = new PageCursor();
    PageCursor b = new PageCursor();
    sorted =
        IntStream.range(0, size())
            .boxed()
            .sorted((x, y) -> read(x, a).key.compareWith(read(y, b).key))
            .mapToInt(Integer::intValue)
            .toArray();
  }

  @Override
  public int find(ByteSlice key, long hash, PageCursor cursor) {
    int notAfter = 0;
    for (int after = sorted.length; notAfter < after; ) {
      int middle = (notAfter + after) >>> 1;
      if (read(sorted[middle], cursor).key.compareWith(key) <= 0) {
        notAfter = middle + 1;
      } else {
        after = middle;
      }
    }
    if (notAfter == 0 || !condition.takes(spec, key, read(sorted[notAfter - 1], cursor).key)) {
      return -1;
    }
    if (notAfter > 1
        && read(sorted[notAfter - 2], new PageCursor()).key.compareWith(cursor.key) == 0) {
      throw AsOf.tie(spec, cursor.key);
    }
    return sorted[notAfter - 1];
  }

  @Override
  public int next(int row) {
    return -1;
  }

  @Override
  public boolean isFirst(int row) {
    return true;
  }
}
