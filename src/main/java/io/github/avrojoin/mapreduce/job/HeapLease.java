package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.planner.physical.Capacity;
import io.github.avrojoin.storage.table.SourceTable;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * A claim on this JVM's heap. Each embedded job is sized as if it had all of it, so the large jobs
 * of concurrent runs take turns, in the order in which they came. Small ones run side by side.
 */
final class HeapLease implements AutoCloseable {
  private static final long LEAST_BYTES = 32 << 20;

  /** How much larger than its files a table may be in memory. */
  private static final int EXPANSION = 20;

  private static final List<HeapLease> QUEUE = new CopyOnWriteArrayList<>();

  private final double share;
  private volatile Callable<Boolean> hasEnded = () -> false;

  /** Queues for the heap that a job needs; on a cluster, none. */
  HeapLease(JobRequest request, Capacity capacity) {
    double stored =
        request.inputs.values().stream().mapToLong(SourceTable::bytes).sum()
            + request.sideFiles.stream().mapToLong(WorkFile::length).sum()
            + (request.source == null ? 0 : request.source.bytes());
    share =
        capacity.embedded()
            ? Math.min(1, (LEAST_BYTES + EXPANSION * stored) / Runtime.getRuntime().maxMemory())
            : 0;
    QUEUE.add(this);
  }

  /** Waits for its turn. {@code whileWaiting} may throw to give up. */
  void await(Runnable whileWaiting) throws InterruptedException {
    while (share > 0 && share + claimedBefore() > 1) {
      whileWaiting.run();
      Thread.sleep(10);
    }
  }

  private double claimedBefore() {
    return QUEUE.stream()
        .takeWhile(lease -> !lease.equals(this))
        .mapToDouble(HeapLease::claim)
        .sum();
  }

  /** The claim ends with the job, even if a listener still holds up the thread that runs it. */
  void holdUntil(Callable<Boolean> ended) {
    hasEnded = ended;
  }

  private double claim() {
    try {
      return share == 0 || hasEnded.call() ? 0 : share;
    } catch (Exception unknown) {
      return share;
    }
  }

  @Override
  public void close() {
    QUEUE.remove(this);
  }
}
