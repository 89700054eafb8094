package io.github.avrojoin.strategy;

import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.job.TooLargeException;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.PageWriter;
import java.io.IOException;
import java.util.List;

/** Writes the keys and payloads of a table to be broadcast as pages, ready to be indexed. */
record BuildWork(JoinRules rules, long budget) implements Work {
  static final String PAGES = "pages";
  static final String HEAP_BYTES = "broadcast heap bytes";

  @Override
  public void map(Task task, List<Piece> split) throws IOException {
    StepTask step = StepTask.grouped(task, rules);
    try (PageWriter pages = new PageWriter(task.outputs().create(PAGES))) {
      for (Piece piece : split) {
        step.read(
            piece,
            (key, row) -> {
              pages.accept(key, row);
              if (pages.heapBytes() > budget) {
                throw new TooLargeException(rules.step());
              }
            });
      }
      task.notes().count(HEAP_BYTES, pages.heapBytes());
    }
    step.finish();
  }
}
