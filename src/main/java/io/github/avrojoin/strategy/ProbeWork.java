package io.github.avrojoin.strategy;

import io.github.avrojoin.job.Batches;
import io.github.avrojoin.job.Piece;
import io.github.avrojoin.job.Shuffled;
import io.github.avrojoin.job.Task;
import io.github.avrojoin.job.Work;
import io.github.avrojoin.key.Hashes;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.match.HotKeys;
import io.github.avrojoin.match.IndexJoin;
import io.github.avrojoin.match.JoinRules;
import io.github.avrojoin.match.PageReader;
import io.github.avrojoin.match.RowIndex;
import io.github.avrojoin.match.StrayKeys;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.RowSink;
import io.github.avrojoin.row.Span;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Streams rows through a chain of broadcast tables. The mappers write the matches. They send the
 * reducers only how often each key was hit, from which those account for the broadcast rows and
 * write the unmatched ones.
 */
public record ProbeWork(List<Step> steps, int reducers) implements Work {
  /** The reducers divide a table's rows among them in shards of this many. */
  public static final int SHARD_ROWS = 1 << 16;

  private static final int HITS = 0;
  private static final int STRAY_KEYS = 1;

  /** A step, and the range of the side files that hold its table. */
  public record Step(JoinRules rules, Side built, int fromFile, int toFile)
      implements Serializable {
    public RowIndex index(Task task) throws IOException {
      return task.shared(
          "table " + rules.step(),
          RowIndex.class,
          () -> {
            List<Span> pages = new ArrayList<>();
            for (int file = fromFile; file < toFile; file++) {
              try (PageReader reader = new PageReader(task.openSideFile(file))) {
                for (Span page = reader.next(); page != null; page = reader.next()) {
                  pages.add(page);
                }
              }
            }
            return RowIndex.of(rules, pages);
          });
    }
  }

  @Override
  public double mapShare() {
    return 0.95;
  }

  @Override
  public void map(Task task, List<Piece> split) throws IOException {
    // Bucket s * reducers + r holds what reducer r gets for step s.
    Batches hits = task.batches(Side.LEFT, HITS, steps.size() * reducers, reducers);
    Batches strays = task.batches(Side.LEFT, STRAY_KEYS, steps.size() * reducers, reducers);
    StepTask[] chain = new StepTask[steps.size()];
    IndexJoin[] joins = new IndexJoin[steps.size()];
    for (int i = chain.length - 1; i >= 0; i--) {
      Step step = steps.get(i);
      int firstBucket = i * reducers;
      RowSink next =
          i + 1 == chain.length ? task.outputs().result() : chain[i + 1].leftInput(joins[i + 1]);
      chain[i] =
          new StepTask(
              task,
              step.rules(),
              HotKeys.NONE,
              next,
              any ->
                  (key, none) ->
                      strays.add(firstBucket + Hashes.among(Hashes.of(key), reducers), key, none));
      joins[i] = new IndexJoin(step.index(task), step.built(), chain[i].outcomes);
    }
    for (Piece piece : split) {
      chain[0].read(piece, joins[0]);
    }
    for (int i = 0; i < chain.length; i++) {
      joins[i].flush();
      send(joins[i].hits(), i * reducers, hits);
      chain[i].finish();
    }
    hits.flush();
    strays.flush();
  }

  /** Sends each shard's counts that are not zero, each after its distance from the one before. */
  private void send(long[] hits, int firstBucket, Batches batches) throws IOException {
    Bytes counts = new Bytes();
    for (int shard = 0; (long) shard * SHARD_ROWS < hits.length; shard++) {
      counts.clear();
      int previous = 0;
      for (int row = shard * SHARD_ROWS, end = endOfShard(shard, hits); row < end; row++) {
        if (hits[row] > 0) {
          counts.addLong(row - previous);
          counts.addLong(hits[row]);
          previous = row;
        }
      }
      if (counts.length() > 0) {
        batches.add(firstBucket + shard % reducers, new Span(), counts.span());
      }
    }
  }

  private static int endOfShard(int shard, long[] hits) {
    return (int) Math.min(hits.length, (shard + 1L) * SHARD_ROWS);
  }

  @Override
  public void reduce(Task task, Shuffled input) throws IOException {
    Batches.Batch batch = input.next() ? Batches.Batch.read(input) : null;
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      StepTask own = StepTask.grouped(task, step.rules());
      IndexJoin join = new IndexJoin(step.index(task), step.built(), own.outcomes);
      StrayKeys strays = new StrayKeys(task.spill());
      for (;
          batch != null && batch.bucket() / reducers == i;
          batch = input.next() ? Batches.Batch.read(input) : null) {
        batch.forEach(
            batch.section() == STRAY_KEYS ? strays : (none, counts) -> add(counts, join.hits()));
      }
      for (int shard = task.index();
          (long) shard * SHARD_ROWS < join.hits().length;
          shard += reducers) {
        join.finish(shard * SHARD_ROWS, endOfShard(shard, join.hits()));
        task.tick();
      }
      strays.reportTo(own.outcomes, step.built().other());
      own.finish();
    }
  }

  private static void add(Span counts, long[] hits) {
    for (int row = 0; !counts.isEmpty(); ) {
      row += counts.takeInt();
      hits[row] += counts.takeLong();
    }
  }
}
