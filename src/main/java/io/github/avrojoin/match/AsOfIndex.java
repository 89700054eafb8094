package io.github.avrojoin.match;

import io.github.avrojoin.row.Span;
import java.util.List;
import java.util.stream.IntStream;

/** The right rows of an as-of join, sorted by key and time and searched by halving. */
public final class AsOfIndex extends RowIndex {
  private final AsOf condition;
  private final JoinRules rules;
  private final int[] sorted;

  public AsOfIndex(AsOf condition, JoinRules rules, List<Span> pages) {
    super(pages);
    this.condition = condition;
    this.rules = rules;
    Entries a = new Entries();
    Entries b = new Entries();
    sorted =
        IntStream.range(0, size())
            .boxed()
            .sorted((x, y) -> read(x, a).key.compareWith(read(y, b).key))
            .mapToInt(Integer::intValue)
            .toArray();
  }

  @Override
  public int find(Span key, long hash, Entries cursor) {
    int notAfter = 0;
    for (int after = sorted.length; notAfter < after; ) {
      int middle = (notAfter + after) >>> 1;
      if (read(sorted[middle], cursor).key.compareWith(key) <= 0) {
        notAfter = middle + 1;
      } else {
        after = middle;
      }
    }
    if (notAfter == 0 || !condition.takes(rules, key, read(sorted[notAfter - 1], cursor).key)) {
      return -1;
    }
    if (notAfter > 1
        && read(sorted[notAfter - 2], new Entries()).key.compareWith(cursor.key) == 0) {
      throw AsOf.tie(rules, cursor.key);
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
