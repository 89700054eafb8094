package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.EncodedRows;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowCodec;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import io.github.avrojoin.operator.sort.Spill;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins one hash partition after another, whose build side arrives first. If that fits the budget
 * it is indexed and the other side streams past; if not, both are sorted on disk and merged.
 */
public final class PartitionJoin {
  private final Side buildSide;
  private final JoinEmitter emitter;
  private final Spill spill;
  private final IndexJoin indexed;
  private final List<Page> pages = new ArrayList<>();
  private final PageCursor entries = new PageCursor();

  private final Flat probeKeys = new Flat();
  private final Flat probeRows = new Flat();
  private final Keys keys = new Keys();
  private final EncodedRows payloads;
  private long heapBytes;
  private boolean isIndexed;
  private @Nullable SortingJoin sorter;

  public PartitionJoin(Side buildSide, JoinEmitter emitter, Spill spill) {
    this.buildSide = buildSide;
    this.emitter = emitter;
    this.spill = spill;
    indexed =
        new IndexJoin(
            RowIndex.of(emitter.spec(), List.of()),
            buildSide,
            new RowCodec.Avro(emitter.spec().side(buildSide).payload()),
            emitter);
    payloads = new EncodedRows(emitter.spec().side(buildSide.other()).payload());
  }

  /** Takes a page, which it may keep. */
  public void accept(Side side, Page page) throws IOException {
    if (sorter != null) {
      sorter.accept(side, page);
    } else if (side != buildSide) {
      probe(page);
    } else {
      pages.add(page);
      heapBytes += RowIndex.heapBytes(page.entries().length(), page.rows());
      if (heapBytes > spill.budget()) {
        sorter = new SortingJoin(buildSide, emitter, spill);
        while (!pages.isEmpty()) {
          sorter.accept(buildSide, pages.remove(pages.size() - 1));
        }
      }
    }
  }

  /** Whether the build side has fitted so far. If not, no page is kept. */
  public boolean fitsMemory() {
    return sorter == null;
  }

  /**
   * Takes rows of the other side as they were read, if the whole build side {@link #fitsMemory}.
   */
  public void probe(Keys rowKeys, Batch rows) throws IOException {
    indexed().probe(rowKeys, rows);
  }

  private void probe(Page page) throws IOException {
    entries.over(page.entries());
    for (int left = page.rows(), count; left > 0; left -= count) {
      count = Math.min(left, emitter.spec().pairsInBatch());
      entries.take(count, probeKeys, probeRows);
      indexed().probe(keys.of(probeKeys), payloads.of(probeRows));
    }
  }

  private IndexJoin indexed() {
    if (!isIndexed) {
      indexed.replaceIndex(RowIndex.of(emitter.spec(), pages));
      isIndexed = true;
    }
    return indexed;
  }

  /** Ends the partition. */
  public void finish() throws IOException {
    if (sorter == null) {
      indexed().finish(0, indexed().hits().size());
    } else {
      sorter.finish();
    }
    pages.clear();
    indexed.replaceIndex(RowIndex.of(emitter.spec(), List.of()));
    heapBytes = 0;
    isIndexed = false;
    sorter = null;
  }
}
