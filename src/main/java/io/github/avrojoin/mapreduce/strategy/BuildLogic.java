package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowCodec;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.mapreduce.task.TooLargeException;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.KeyBounds;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PagePool;
import io.github.avrojoin.operator.sort.PageSink;
import io.github.avrojoin.operator.sort.PageWriter;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/** Packs the keys and payloads of a table to be broadcast into pages, ready to be indexed. */
record BuildLogic(JoinSpec spec, Side side, RowCodec codec, long budget) implements TaskLogic {
  static final String PAGES = "pages";

  /** What the table would take in a mapper. */
  enum Size implements TaskStats.Counter {
    HEAP_BYTES
  }

  /** The pages of the tasks that need no files. */
  enum Held implements TaskStats.Statistic<BroadcastTable.InPlace> {
    PAGES
  }

  /** The bounds of a step's keys. */
  record Bounds(int step) implements TaskStats.Statistic<KeyBounds> {}

  @Override
  public void map(Task task) throws IOException {
    KeyBounds bounds = new KeyBounds(spec, side);
    JoinOperator operator = JoinOperator.grouped(task, spec);
    BroadcastTable.InPlace held = new BroadcastTable.InPlace();
    int pageBytes = task.sharesHeap() ? PagePool.pageBytes(budget) : task.spill().pageBytes();
    ByteBuilder room = new ByteBuilder();
    Function<Batch, Flat> encoder = codec.encoder();
    while (task.nextSplit()) {
      PageSink kept =
          task.sharesHeap()
              ? page -> held.add(task.index(), page.copy())
              : PageSink.into(task.outputs().create(PAGES));
      try (PageWriter pages = new PageWriter(weighing(kept, task), pageBytes, room)) {
        BatchSink encoding = operator.encoding(side, encoder, pages);
        task.scanSplit(
            rows -> {
              bounds.add(rows);
              encoding.accept(rows);
            });
      }
    }
    if (task.sharesHeap()) {
      task.stats().add(Held.PAGES, held);
    }
    task.stats().add(new Bounds(spec.step()), bounds);
    operator.finish();
  }

  private PageSink weighing(PageSink next, Task task) throws IOException {
    AtomicLong total = task.shared("size of the table", AtomicLong.class, AtomicLong::new);
    return new PageSink() {
      @Override
      public void accept(Page page) throws IOException {
        long bytes = spec.condition().heapBytes(page);
        task.stats().count(Size.HEAP_BYTES, bytes);
        if (total.addAndGet(bytes) > budget) {
          throw new TooLargeException(spec.step());
        }
        next.accept(page);
      }

      @Override
      public void close() throws IOException {
        next.close();
      }
    };
  }
}
