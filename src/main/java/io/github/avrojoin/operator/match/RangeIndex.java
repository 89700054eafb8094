package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import java.util.List;

/**
 * Ranges in the order of their starts. Each has as its parent the nearest one before it that ends
 * later, so the ranges between the two can be passed over. Longer jumps up the same line, spaced as
 * skew binary numbers are, find each partner in logarithmic time however the ranges nest.
 */
final class RangeIndex extends OrderedIndex {
  private final Range condition;
  private final int equalParts;

  /** By place in the order. They hold places, or -1. */
  private final int[] parents;

  private final int[] jumps;

  RangeIndex(Range condition, JoinSpec spec, List<Page> pages) {
    super(spec, pages);
    this.condition = condition;
    equalParts = spec.equalParts();

    parents = new int[size()];
    jumps = new int[size()];
    int[] depths = new int[size()];
    PageCursor own = new PageCursor();
    PageCursor earlier = new PageCursor();
    for (int place = 0; place < size(); place++) {

      read(sorted[place], own);
      int parent = place - 1;
      while (parent >= 0
          && !Range.outlasts(read(sorted[parent], earlier).key, own.key, equalParts)) {
        parent = parents[parent];
      }
      parents[place] = parent;
      depths[place] = parent < 0 ? 0 : depths[parent] + 1;
      int jump = parent < 0 ? -1 : jumps[parent];
      boolean doubles =
          jump >= 0
              && jumps[jump] >= 0
              && depths[parent] - depths[jump] == depths[jump] - depths[jumps[jump]];
      jumps[place] = doubles ? jumps[jump] : parent;
    }
  }

  @Override
  Search search() {
    PageCursor cursor = new PageCursor();
    return (key, partners) -> {
      for (int place =
              lastReaching(countBefore(key, condition.holdsStart(), cursor) - 1, key, cursor);
          place >= 0;
          place = lastReaching(place - 1, key, cursor)) {
        partners.add(sorted[place]);
      }
    };
  }

  private int lastReaching(int from, ByteSlice point, PageCursor cursor) {
    int place = from;
    while (place >= 0 && !reaches(place, point, cursor)) {
      int jump = jumps[place];
      place = jump == parents[place] || reaches(jump, point, cursor) ? parents[place] : jump;
    }
    return place;
  }

  private boolean reaches(int place, ByteSlice point, PageCursor cursor) {
    return condition.reaches(read(sorted[place], cursor).key, point, equalParts);
  }
}
