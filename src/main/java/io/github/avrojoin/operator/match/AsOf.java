package io.github.avrojoin.operator.match;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.spec.Direction;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A left row's partner is the right row of its key whose time is next to its own.
 *
 * @param tolerance the greatest distance between the two
 * @param untyped whether the times are in the {@link UntypedOrder}
 */
public record AsOf(@Nullable BigDecimal tolerance, Direction direction, boolean untyped)
    implements MatchCondition {
  /** Which of its two neighbours a left row takes. */
  enum Choice {
    BEFORE,
    AFTER,
    NEITHER
  }

  @Override
  public int orderedParts() {
    return 1;
  }

  @Override
  public RowIndex index(JoinSpec spec, List<Page> pages) {
    return new AsOfIndex(this, spec, pages);
  }

  @Override
  public SortedJoin sortedJoin(Side buildSide, JoinEmitter emitter, Spill spill) {
    return new SortedAsOfJoin(this, emitter, spill);
  }

  @Override
  public Optional<Side> buildSide() {
    return Optional.of(Side.RIGHT);
  }

  @Override
  public boolean repeatsByDesign() {
    return true;
  }

  @Override
  public String qualifier() {
    return "as-of ";
  }

  @Override
  public Optional<String> obstacleToMerging() {
    return Optional.of("buckets are not sorted by the time of an as-of join");
  }

  @Override
  public Optional<String> obstacleToSpreading() {
    return Optional.of("an as-of join needs all rows of a key together");
  }

  @Override
  public void check(UntypedOrder order) {
    order.requireOneKind("as-of");
    if (direction == Direction.NEAREST) {
      order.requireClearDistances();
    }
  }

  /**
   * Chooses between the last right key that is not after a left one and the next; empty for none.
   */
  Choice choose(JoinSpec spec, ByteSlice left, ByteSlice before, ByteSlice after) {
    int equal = KeyBytes.prefix(left, spec.equalParts(), new ByteSlice()).length();
    if (left.compareWith(before) == 0) {
      return Choice.BEFORE;
    }
    boolean back = direction != Direction.FORWARD && isWithinReach(left, before, equal);
    boolean forth = direction != Direction.BACKWARD && isWithinReach(left, after, equal);
    if (back && forth) {
      return isCloser(after, left, before, equal) ? Choice.AFTER : Choice.BEFORE;
    }
    return back ? Choice.BEFORE : forth ? Choice.AFTER : Choice.NEITHER;
  }

  private boolean isWithinReach(ByteSlice left, ByteSlice right, int equal) {
    if (right.length() <= equal
        || !Arrays.equals(
            left.array,
            left.from,
            left.from + equal,
            right.array,
            right.from,
            right.from + equal)) {
      return false;
    }
    return tolerance == null
        || (isFinite(left, equal)
            && isFinite(right, equal)
            && time(left, equal).subtract(time(right, equal)).abs().compareTo(tolerance) <= 0);
  }

  private boolean isCloser(ByteSlice after, ByteSlice left, ByteSlice before, int equal) {
    if (!isFinite(after, equal) || !isFinite(before, equal)) {
      return isFinite(after, equal);
    }
    List<BigDecimal> times = List.of(time(before, equal), time(left, equal), time(after, equal));
    List<BigDecimal> seconds =
        untyped
            ? times.stream().flatMap(time -> UntypedOrder.seconds(time).stream()).toList()
            : times;
    List<BigDecimal> line = seconds.size() == times.size() ? seconds : times;
    return line.get(2).subtract(line.get(1)).compareTo(line.get(1).subtract(line.get(0))) < 0;
  }

  private static boolean isFinite(ByteSlice key, int equal) {
    return KeyBytes.isFinite(key.array, key.from + equal);
  }

  private static BigDecimal time(ByteSlice key, int equal) {
    return KeyBytes.number(key.array, key.from + equal);
  }

  static Problem tie(JoinSpec spec, ByteSlice right) {
    ByteSlice equal = KeyBytes.prefix(right, spec.equalParts(), new ByteSlice());
    KeyDomain domain = spec.domains().get(spec.equalParts());
    String time =
        domain == KeyDomain.TEXT && KeyBytes.isFinite(right.array, equal.to)
            ? UntypedOrder.describe(KeyBytes.number(right.array, equal.to))
            : KeyBytes.describePart(right.array, equal.to, domain);
    return Problem.badData(
        Message.of(
            "--as-of found a tie: several right rows have {}the time {}.\n"
                + "Remove all but one, or add a column that tells them apart to --on.",
            equal.isEmpty() ? "" : "the key " + Display.quote(spec.describe(equal)) + " and ",
            time));
  }
}
