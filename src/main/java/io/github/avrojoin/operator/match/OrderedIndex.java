package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.List;
import java.util.stream.IntStream;

/** Right rows sorted by their keys' equal parts and first ordered part, and searched by halving. */
abstract class OrderedIndex extends SearchIndex {
  /** The rows in order. */
  final int[] sorted;

  /** The first bytes of their keys, which decide most comparisons without a visit to a page. */
  private final long[] heads;

  private final int sortedParts;

  OrderedIndex(JoinSpec spec, List<Page> pages) {
    super(pages);
    walk((firstRow, keys) -> {});
    sortedParts = spec.equalParts() + 1;
    PageCursor a = new PageCursor();
    PageCursor b = new PageCursor();
    long[] byRow =
        IntStream.range(0, size()).mapToLong(row -> KeyBytes.head(start(row, a))).toArray();
    sorted =
        IntStream.range(0, size())
            .boxed()
            .sorted(
                (x, y) ->
                    byRow[x] != byRow[y]
                        ? Long.compareUnsigned(byRow[x], byRow[y])
                        : read(x, a).key.compareWith(read(y, b).key))
            .mapToInt(Integer::intValue)
            .toArray();
    heads = IntStream.of(sorted).mapToLong(row -> byRow[row] + Long.MIN_VALUE).toArray();
  }

  private ByteSlice start(int row, PageCursor cursor) {
    return KeyBytes.prefix(read(row, cursor).key, sortedParts, cursor.key);
  }

  /** How many rows start before a key, or also at it. */
  final int countBefore(ByteSlice key, boolean orAt, PageCursor cursor) {
    long head = KeyBytes.head(key) + Long.MIN_VALUE;
    int before = 0;
    for (int after = sorted.length; before < after; ) {
      int middle = (before + after) >>> 1;
      boolean isBefore =
          heads[middle] != head
              ? heads[middle] < head
              : start(sorted[middle], cursor).compareWith(key) < (orAt ? 1 : 0);
      before = isBefore ? middle + 1 : before;
      after = isBefore ? after : middle;
    }
    return before;
  }
}
