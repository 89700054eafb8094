package io.github.avrojoin.strategy;

import io.github.avrojoin.job.Notes;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.job.TooLargeException;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.PageWriter;
import java.io.IOException;
import java.util.List;

/** Writes the keys and payloads of a table to be broadcast as pages, ready to be indexed. */
public record BuildWork(JoinRules rules, long budget) implements Work {
  public static final String PAGES = "pages";

  /** What the table would take in a mapper. */
  public enum Size implements Notes.Counter {
    HEAP_BYTES
  }

  @Override
  public void map(Task task, List<Piece> split) throws IOException {
    StepTask step = StepTask.grouped(task, rules);
    try (PageWriter pages =
        new PageWriter(task.outputs().create(PAGES), task.spill().pageBytes())) {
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
      task.notes().count(Size.HEAP_BYTES, pages.heapBytes());
    }
    step.finish();
  }
}
