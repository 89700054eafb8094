package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.key.UntypedOrder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.spec.Bounds;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A left row's partners are the right rows of its key whose ranges hold its value. */
public record Range(Bounds bounds) implements MatchCondition {
  @Override
  public int orderedParts() {
    return 1;
  }

  @Override
  public RowIndex index(JoinSpec spec, List<Page> pages) {
    return new RangeIndex(this, spec, pages);
  }

  @Override
  public SortedJoin sortedJoin(Side buildSide, JoinEmitter emitter, Spill spill) {
    return new SortedRangeJoin(this, emitter, spill);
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
    return "range ";
  }

  @Override
  public Optional<String> obstacleToMerging() {
    return Optional.of("buckets are not sorted by the ranges of a range join");
  }

  @Override
  public Optional<String> obstacleToSpreading() {
    return Optional.of("a range join needs all rows of a key together");
  }

  @Override
  public void check(UntypedOrder order) {
    order.requireOneKind("between");
  }

  boolean holdsStart() {
    return bounds == Bounds.CLOSED || bounds == Bounds.CLOSED_OPEN;
  }

  /** Whether a range that does not start after a point has the point's key, and has not ended. */
  boolean reaches(ByteSlice range, ByteSlice point, int equalParts) {
    int equal = equalLength(point, equalParts);
    if (equal > 0
        && !(range.length() > equal
            && Arrays.equals(
                range.array,
                range.from,
                range.from + equal,
                point.array,
                point.from,
                point.from + equal))) {
      return false;
    }
    int end = endOf(range, equal);
    return KeyBytes.isNull(range.array, end)
        || Arrays.compareUnsigned(
                range.array, end, range.to, point.array, point.from + equal, point.to)
            >= (bounds == Bounds.CLOSED || bounds == Bounds.OPEN_CLOSED ? 0 : 1);
  }

  /** Whether a range has the key of one that follows it, and ends after that one. */
  static boolean outlasts(ByteSlice range, ByteSlice later, int equalParts) {
    int equal = equalLength(later, equalParts);
    if (range.length() <= equal
        || !Arrays.equals(
            range.array,
            range.from,
            range.from + equal,
            later.array,
            later.from,
            later.from + equal)) {
      return false;
    }
    int end = endOf(range, equal);
    int laterEnd = endOf(later, equal);
    return !KeyBytes.isNull(later.array, laterEnd)
        && (KeyBytes.isNull(range.array, end)
            || Arrays.compareUnsigned(range.array, end, range.to, later.array, laterEnd, later.to)
                > 0);
  }

  private static int equalLength(ByteSlice key, int equalParts) {
    return equalParts == 0 ? 0 : KeyBytes.prefix(key, equalParts, new ByteSlice()).length();
  }

  /** Where a range's end lies in its key: after its start and the null between the two. */
  private static int endOf(ByteSlice range, int equalLength) {
    return KeyBytes.endOfPart(range.array, range.from + equalLength) + 1;
  }
}
