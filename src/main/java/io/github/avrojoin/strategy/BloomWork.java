package io.github.avrojoin.strategy;

import io.github.avrojoin.format.WorkFile;
import io.github.avrojoin.job.JobRequest;
import io.github.avrojoin.job.Notes;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Rows;
import io.github.avrojoin.job.Serial;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.key.BloomFilter;
import io.github.avrojoin.key.Hashes;
import io.github.avrojoin.match.Extractor;
import io.github.avrojoin.match.SideRules;
import io.github.avrojoin.plan.StepPlan;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.table.SourceTable;
import java.io.IOException;
import java.util.List;

/** Collects the keys of the built side in a Bloom filter. */
public record BloomWork(SideRules side, int bytes) implements Work {
  private enum Result implements Notes.Statistic<BloomFilter> {
    FILTER
  }

  /** The filter's file; none if it was on trial and would stop too few rows. */
  public static List<WorkFile> build(Pass pass, StepPlan.Shuffling shuffling) throws IOException {
    StepPlan plan = pass.first();
    SourceTable table = pass.table(plan.built());
    JobRequest request =
        new JobRequest(
                "collect the keys of " + table.name(),
                new BloomWork(plan.rules().side(plan.built()), shuffling.bloomBytes()))
            .reading(Pass.input(plan.rules(), plan.built()), table)
            .splitsOfAtLeast(8L * shuffling.bloomBytes());
    BloomFilter filter = pass.runner().run(request).notes().find(Result.FILTER).orElseThrow();
    if (shuffling.bloomOnTrial()
        && plan.estimate(plan.built().other()).share(key -> filter.mayHold(Hashes.of(key.span())))
            > 0.5) {
      return List.of();
    }
    return List.of(Serial.write(filter, pass.runner().newPath("bloom"), pass.runner().conf()));
  }

  @Override
  public void map(Task task, List<Piece> split) throws IOException {
    BloomFilter filter = new BloomFilter(bytes);
    Extractor extractor = new Extractor(side);
    for (Piece piece : split) {
      Rows rows = task.open(piece);
      for (Row row = rows.next(); row != null; row = rows.next()) {
        if (extractor.readKey(row)) {
          filter.add(Hashes.of(extractor.equalPart()));
        }
      }
    }
    task.notes().add(Result.FILTER, filter);
  }
}
