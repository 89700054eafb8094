package io.github.avrojoin.match;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.key.KeyBytes;
import io.github.avrojoin.key.KeyDomain;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.key.UntypedOrder;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.sort.Spill;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A left row's partner is the right row of its key with the latest time not after its own.
 *
 * @param tolerance the greatest age of the right row
 */
public record AsOf(@Nullable BigDecimal tolerance) implements MatchCondition {
  @Override
  public int orderedParts() {
    return 1;
  }

  @Override
  public RowIndex index(JoinSpec spec, List<ByteSlice> pages) {
    return new AsOfIndex(this, spec, pages);
  }

  @Override
  public SortedJoin sortedJoin(Side buildSide, JoinEmitter emitter, Spill spill) {
    return new SortedAsOfJoin(this, emitter);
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

  /** Whether a left key takes the last right key that is not after it. */
  boolean takes(JoinSpec spec, ByteSlice left, ByteSlice right) {
    ByteSlice equal = KeyBytes.prefix(left, spec.equalParts(), new ByteSlice());
    int rightTime = right.from + equal.length();
    if (rightTime >= right.to || !equal.sameAs(right.array, right.from, rightTime)) {
      return false;
    }

    if (tolerance != null
        && !(KeyBytes.isFinite(left.array, equal.to)
            && KeyBytes.isFinite(right.array, rightTime))) {
      return left.compareWith(right) == 0;
    }
    return tolerance == null
        || KeyBytes.number(left.array, equal.to)
                .subtract(KeyBytes.number(right.array, rightTime))
                .compareTo(tolerance)
            <= 0;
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
            "--as-of found a tie: several right rows have the key {} and the time {}.\n"
                + "Remove all but one, or add a column that tells them apart to --on.",
            Display.quote(spec.describe(equal)),
            time));
  }
}
