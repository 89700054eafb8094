package io.github.avrojoin.operator.match;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.stats.KeyObserver;
import io.github.avrojoin.spec.JoinType;
import java.io.Serializable;
import java.util.List;
import org.apache.avro.Schema;

/**
 * One join, checked and resolved to positions: all that a task needs to know of it.
 *
 * @param step its place among the joins of the run
 * @param domains how each part of the key compares
 * @param statistics whether keys are sampled and ranked, for hints and the report
 */
public record JoinSpec(
    int step,
    JoinType type,
    SideSpec left,
    SideSpec right,
    List<KeyDomain> domains,
    Schema result,
    ResultRows rows,
    MatchCondition condition,
    boolean statistics)
    implements Serializable {

  /**
   * The positions of a result field in the two payloads, or -1. A shared key has both, the
   * indicator neither.
   */
  public record Source(int left, int right) implements Serializable {}

  public SideSpec side(Side side) {
    return side.pick(left, right);
  }

  /** The number of parts of the key on which partners are equal. */
  public int equalParts() {
    return domains.size() - condition.orderedParts();
  }

  public boolean emitsPairs() {
    return type != JoinType.SEMI && type != JoinType.ANTI;
  }

  public boolean emitsUnmatched(Side side) {
    return type == JoinType.FULL
        || (side == Side.LEFT
            ? type == JoinType.LEFT || type == JoinType.ANTI
            : type == JoinType.RIGHT);
  }

  public String describe(ByteSlice key) {
    return KeyBytes.describe(key, domains);
  }

  /** The failure of a command that {@link ResultRows#needsUniqueKeysFor needs unique keys}. */
  public Problem repeatedKey(Side side, ByteSlice key) {
    return Problem.badData(
        Message.of(
            "The key {} repeats in {}, and {} needs one row for each key.\n"
                + "Add a column to --on that tells the rows apart.",
            Display.quote(describe(key)),
            Display.visible(side(side).name()),
            rows.needsUniqueKeysFor().orElseThrow()));
  }

  public KeyObserver.Settings observed() {
    return new KeyObserver.Settings(
        statistics,
        left.key().nullsMatch() && rows.needsUniqueKeysFor().isEmpty(),
        emitsPairs(),
        domains.contains(KeyDomain.TEXT));
  }

  /** How many pairs a batch has at most. */
  int pairsInBatch() {
    return Batch.rowsFor(left.payload().getFields().size() + right.payload().getFields().size());
  }

  /** Whether every repeated key of a side must be found, even one without a partner. */
  public boolean provesUnique(Side side) {
    return side(side).unique() && !condition.repeatsByDesign();
  }
}
