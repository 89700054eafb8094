package io.github.avrojoin.planner.physical;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.spec.Strategy;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one join runs, and why.
 *
 * @param buildSide the side that is kept: broadcast, indexed by hash partition, or buffered by key
 * @param shuffle the details of a repartition
 * @param ranges those of a merge of tables that have no buckets
 * @param reasons the main one first
 */
public record StepPlan(
    JoinSpec spec,
    Strategy strategy,
    Side buildSide,
    Estimate left,
    Estimate right,
    @Nullable Shuffling shuffle,
    List<KeyRange> ranges,
    List<Message> reasons) {
  /**
   * How the rows of a repartition travel.
   *
   * @param partitions the hash partitions, in which rows are batched
   * @param hotKeys the keys that are spread over all reducers
   * @param bloomBytes the size of the filter of the build side's keys, or 0
   * @param bloomOnTrial whether the filter is dropped again if most of the sample passes it
   * @param keyOrder whether rows travel one by one, so that Hadoop sorts them by key
   */
  public record Shuffling(
      int reducers,
      int partitions,
      List<Key> hotKeys,
      int bloomBytes,
      boolean bloomOnTrial,
      boolean keyOrder)
      implements Serializable {}

  public Estimate estimate(Side side) {
    return side.pick(left, right);
  }

  /**
   * Whether the next step can run in the same map pass. Rows that this one emits at its end would
   * miss it.
   */
  boolean canFeedNext() {
    return strategy == Strategy.BROADCAST
        && buildSide == Side.RIGHT
        && !spec.emitsUnmatched(Side.RIGHT);
  }
}
