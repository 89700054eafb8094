package io.github.avrojoin.planner.physical;

/**
 * What the machine or the cluster offers.
 *
 * @param slots how many tasks run at once; on a cluster, which does not say, 1
 * @param mapHeap the heap of one map task
 * @param reduceHeap the heap of one reduce task
 * @param broadcastBudget the heap that broadcast tables may fill together
 * @param taskBudget the heap that a task may fill with rows before it spills
 */
public record Capacity(
    boolean embedded,
    int slots,
    long mapHeap,
    long reduceHeap,
    long broadcastBudget,
    long taskBudget) {
  private static final long CLUSTER_REDUCER_BYTES = 1L << 30;
  private static final long EMBEDDED_REDUCER_BYTES = 128L << 20;
  private static final long WORTH_A_TASK = 8L << 20;

  /**
   * How many reducers suit a shuffle of this size. Embedded, each one's input should stay in
   * memory.
   */
  public int reducersFor(long shuffledBytes) {
    if (!embedded) {
      return (int) Math.min(2000, 1 + shuffledBytes / CLUSTER_REDUCER_BYTES);
    }
    if (shuffledBytes < slots * WORTH_A_TASK) {
      return (int) Math.max(1, shuffledBytes / WORTH_A_TASK);
    }
    long waves = 1 + shuffledBytes / Math.min(EMBEDDED_REDUCER_BYTES, reduceHeap / 5) / slots;
    return (int) Math.min(64, waves) * slots;
  }

  /** The heap that a task may fill with the build side of its own range of keys. */
  public long rangeBudget() {
    return broadcastBudget / slots;
  }
}
