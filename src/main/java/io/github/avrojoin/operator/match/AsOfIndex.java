package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.spec.Direction;
import java.util.List;

/** The right rows of an as-of join. */
final class AsOfIndex extends OrderedIndex {
  private final AsOf condition;
  private final JoinSpec spec;

  AsOfIndex(AsOf condition, JoinSpec spec, List<Page> pages) {
    super(spec, pages);
    this.condition = condition;
    this.spec = spec;
  }

  @Override
  Search search() {
    PageCursor cursor = new PageCursor();
    return (key, partners) -> {
      int found = find(key, cursor);
      if (found >= 0) {
        partners.add(found);
      }
    };
  }

  private int find(ByteSlice key, PageCursor cursor) {
    int after = countBefore(key, true, cursor);
    PageCursor other = new PageCursor();
    AsOf.Choice choice =
        condition.choose(
            spec,
            key,
            keyAt(after - 1, cursor),
            keyAt(condition.direction() == Direction.BACKWARD ? -1 : after, other));
    if (choice == AsOf.Choice.NEITHER) {
      return -1;
    }
    int chosen = choice == AsOf.Choice.BEFORE ? after - 1 : after;
    if (keyAt(choice == AsOf.Choice.BEFORE ? chosen - 1 : chosen + 1, other)
            .compareWith(keyAt(chosen, cursor))
        == 0) {
      throw AsOf.tie(spec, cursor.key);
    }
    return sorted[chosen];
  }

  private ByteSlice keyAt(int place, PageCursor cursor) {
    return place < 0 || place == sorted.length ? new ByteSlice() : read(sorted[place], cursor).key;
  }
}
