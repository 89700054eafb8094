package io.github.avrojoin.match;

import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins one hash bucket, whose built side arrives first. If that fits the budget it is indexed and
 * the other side streams past; if not, both are sorted on disk and merged.
 */
public final class BucketJoin {
  private final Side built;
  private final Outcomes outcomes;
  private final Spill spill;
  private final List<Span> pages = new ArrayList<>();
  private final Entries entries = new Entries();
  private final Bytes taggedKey = new Bytes();
  private final Span keyView = new Span();
  private long heapBytes;
  private @Nullable IndexJoin indexed;
  private @Nullable Sorter sorter;

  public BucketJoin(Side built, Outcomes outcomes, Spill spill) {
    this.built = built;
    this.outcomes = outcomes;
    this.spill = spill;
  }

  /** Takes a page of entries, which it may keep. */
  public void accept(Side side, Span page, int rows) throws IOException {
    if (sorter != null) {
      sort(sorter, side, page);
    } else if (side != built) {
      entries.over(page).forEach(indexed());
    } else {
      pages.add(page);
      heapBytes += RowIndex.heapBytes(page.length(), rows);
      if (heapBytes > spill.budget()) {
        sorter = new Sorter(spill.shared(2));
        while (!pages.isEmpty()) {
          sort(sorter, built, pages.remove(pages.size() - 1));
        }
      }
    }
  }

  private IndexJoin indexed() {
    if (indexed == null) {
      indexed = new IndexJoin(RowIndex.of(outcomes.rules(), pages), built, outcomes);
    }
    return indexed;
  }

  private void sort(Sorter into, Side side, Span page) throws IOException {
    for (entries.over(page); entries.next(); ) {
      taggedKey.clear();
      entries.key.copyTo(taggedKey);
      taggedKey.add(side == built ? 0 : 1);
      into.accept(keyView.set(taggedKey), entries.row);
    }
  }

  public void finish() throws IOException {
    if (sorter == null) {
      indexed().flush();
      indexed().finish(0, indexed().hits().length);
      return;
    }
    try (SortedJoin join = SortedJoin.of(built, outcomes, spill.shared(2))) {
      sorter.drainTo(
          (key, row) ->
              join.accept(
                  key.array[key.to - 1] == 0 ? built : built.other(),
                  keyView.set(key.array, key.from, key.to - 1),
                  row));
      join.finish();
    }
  }
}
