package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.operator.sort.Spill;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins one hash partition, whose build side arrives first. If that fits the budget it is indexed
 * and the other side streams past; if not, both are sorted on disk and merged.
 */
public final class PartitionJoin {
  private final Side buildSide;
  private final JoinEmitter emitter;
  private final Spill spill;
  private final List<ByteSlice> pages = new ArrayList<>();
  private final PageCursor entries = new PageCursor();
  private final ByteBuilder taggedKey = new ByteBuilder();
  private final ByteSlice keyView = new ByteSlice();
  private long heapBytes;
  private @Nullable IndexJoin indexed;
  private @Nullable Sorter sorter;

  public PartitionJoin(Side buildSide, JoinEmitter emitter, Spill spill) {
    this.buildSide = buildSide;
    this.emitter = emitter;
    this.spill = spill;
  }

  /** Takes a page of entries, which it may keep. */
  public void accept(Side side, ByteSlice page, int rows) throws IOException {
    if (sorter != null) {
      sort(sorter, side, page);
    } else if (side != buildSide) {
      entries.over(page).forEach(indexed());
    } else {
      pages.add(page);
      heapBytes += RowIndex.heapBytes(page.length(), rows);
      if (heapBytes > spill.budget()) {
        sorter = new Sorter(spill.shared(2));
        while (!pages.isEmpty()) {
          sort(sorter, buildSide, pages.remove(pages.size() - 1));
        }
      }
    }
  }

  private IndexJoin indexed() {
    if (indexed == null) {
      indexed = new IndexJoin(RowIndex.of(emitter.spec(), pages), buildSide, emitter);
    }
    return indexed;
  }

  private void sort(Sorter into, Side side, ByteSlice page) throws IOException {
    for (entries.over(page); entries.next(); ) {
      taggedKey.clear();
      entries.key.copyTo(taggedKey);
      taggedKey.add(side == buildSide ? 0 : 1);
      into.accept(keyView.set(taggedKey), entries.row);
    }
  }

  public void finish() throws IOException {
    if (sorter == null) {
      indexed().flush();
      indexed().finish(0, indexed().hits().length);
      return;
    }
    try (SortedJoin join = SortedJoin.of(buildSide, emitter, spill.shared(2))) {
      sorter.drainTo(
          (key, row) ->
              join.accept(
                  key.array[key.to - 1] == 0 ? buildSide : buildSide.other(),
                  keyView.set(key.array, key.from, key.to - 1),
                  row));
      join.finish();
    }
  }
}
