package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.mapreduce.shuffle.ShuffleTotals;
import io.github.avrojoin.mapreduce.shuffle.ShuffleWriter;
import io.github.avrojoin.mapreduce.task.FollowingLogic;
import io.github.avrojoin.mapreduce.task.TaskResult;
import io.github.avrojoin.operator.sort.PartitionedSorter;
import io.github.avrojoin.operator.sort.SortedCursor;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.operator.sort.SpillFiles;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.output.ResultPipe;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs the map side of a job within the tasks that make its input, and keeps what that sends until
 * its reducers run. No file stands between the two, unless that outgrows its budget. What an
 * attempt has sent counts only once the attempt has passed its audit.
 */
public final class Pipe implements ResultPipe, AutoCloseable {
  private final JobRequest next;
  private final FollowingLogic logic;
  private final JobRunner.Environment environment;
  private final List<Sent> kept = new ArrayList<>();
  private Sent attempt;

  /**
   * What the tasks of one attempt have sent. They share it, so that their number does not raise its
   * budget.
   */
  private final class Sent {
    final SpillFiles files = new SpillFiles(environment.localFolder());
    final PartitionedSorter records =
        new PartitionedSorter(
            next.reducers,
            new Spill(
                files,
                environment.capacity().slots() * ThreadJob.heldBytes(environment.capacity()) / 2,
                () -> {}));
    final TaskStats stats = new TaskStats();
    long balance;

    synchronized void add(int reducer, ByteSlice order, ByteSlice value) throws IOException {
      records.add(reducer, order, value);
    }

    synchronized void add(TaskStats more, ShuffleTotals totals) {
      stats.merge(more);
      stats.count(TaskStats.Common.SHUFFLED_BYTES, totals.bytesSent());
      balance += totals.balance();
    }
  }

  Pipe(JobRequest next, FollowingLogic logic, JobRunner.Environment environment) {
    this.next = next;
    this.logic = logic;
    this.environment = environment;
    attempt = new Sent();
  }

  @Override
  public Inlet open(Spill spill) {
    Sent sent = attempt;
    TaskStats stats = new TaskStats();
    ShuffleTotals totals = new ShuffleTotals();
    // It has the half of the task's budget that the writer of a file would have.
    Inlet mapSide =
        logic.mapSide(
            new FollowingLogic.Context(
                new ShuffleWriter(sent::add, totals), spill.shared(2), stats, () -> 0));
    return new Inlet() {
      private long rows;

      @Override
      public void accept(Batch batch) throws IOException {
        rows += batch.size();
        mapSide.accept(batch);
      }

      @Override
      public void finish() throws IOException {
        mapSide.finish();
        stats.read(InputId.ONLY, new TaskStats.ScanCounts(rows, 0, 0));
        sent.add(stats, totals);
      }
    };
  }

  /** Drops what an attempt that failed has sent. */
  void startAttempt() {
    attempt.files.close();
    attempt = new Sent();
  }

  long rowsOfAttempt() {
    return attempt.stats.scanCounts(InputId.ONLY).rows();
  }

  void keepAttempt() {
    kept.add(attempt);
    attempt = new Sent();
  }

  long bytes() {
    return kept.stream().mapToLong(sent -> sent.stats.count(TaskStats.Common.SHUFFLED_BYTES)).sum();
  }

  /** What has been sent to a reducer. It can be read once. */
  List<SortedCursor> runsOf(int reducer) {
    return kept.stream().flatMap(sent -> sent.records.runsOf(reducer).stream()).toList();
  }

  /** What mappers of the job with this folder would have reported. */
  List<TaskResult> results(URI job) {
    return kept.stream()
        .map(sent -> new TaskResult(job, "", Map.of(), List.of(), sent.balance, sent.stats))
        .toList();
  }

  @Override
  public void close() {
    attempt.files.close();
    kept.forEach(sent -> sent.files.close());
  }
}
