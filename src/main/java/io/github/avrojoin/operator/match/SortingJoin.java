package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.operator.sort.Sorter;
import io.github.avrojoin.operator.sort.Spill;
import java.io.IOException;

/** Joins rows that come in any order, by sorting them on disk if need be. */
public final class SortingJoin {
  private final Side buildSide;
  private final JoinEmitter emitter;
  private final Spill spill;
  private final Sorter sorter;
  private final PageCursor entries = new PageCursor();
  private final ByteBuilder taggedKey = new ByteBuilder();
  private final ByteSlice keyView = new ByteSlice();

  public SortingJoin(Side buildSide, JoinEmitter emitter, Spill spill) {
    this.buildSide = buildSide;
    this.emitter = emitter;
    this.spill = spill.shared(2);
    sorter = new Sorter(this.spill);
  }

  public void accept(Side side, Page page) throws IOException {
    for (entries.over(page.entries()); entries.next(); ) {
      taggedKey.clear();
      entries.key.copyTo(taggedKey);
      taggedKey.add(side == buildSide ? 0 : 1);
      sorter.accept(keyView.set(taggedKey), entries.row);
    }
  }

  /** Joins the rows so far, and starts afresh. */
  public void finish() throws IOException {
    try (SortedJoin join = SortedJoin.of(buildSide, emitter, spill)) {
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
