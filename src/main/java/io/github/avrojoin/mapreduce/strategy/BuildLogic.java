package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.mapreduce.task.TooLargeException;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.RowIndex;
import io.github.avrojoin.operator.sort.PageWriter;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.IOException;
import java.util.List;

/** Writes the keys and payloads of a table to be broadcast as pages, ready to be indexed. */
record BuildLogic(JoinSpec spec, long budget) implements TaskLogic {
  static final String PAGES = "pages";

  /** What the table would take in a mapper. */
  enum Size implements TaskStats.Counter {
    HEAP_BYTES
  }

  @Override
  public void map(Task task, List<InputSlice> split) throws IOException {
    JoinOperator operator = JoinOperator.grouped(task, spec);
    try (PageWriter pages =
        new PageWriter(task.outputs().create(PAGES), task.spill().pageBytes())) {
      for (InputSlice inputSlice : split) {
        operator.read(
            inputSlice,
            (key, row) -> {
              pages.accept(key, row);
              if (RowIndex.heapBytes(pages.bytes(), pages.rows()) > budget) {
                throw new TooLargeException(spec.step());
              }
            });
      }
      task.stats().count(Size.HEAP_BYTES, RowIndex.heapBytes(pages.bytes(), pages.rows()));
    }
    operator.finish();
  }
}
