package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.operator.sort.KeyedSink;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.KeyObserver;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.spec.JoinType;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one place that knows what each join type emits and counts. Strategies only tell it what
 * became of each row.
 */
public final class JoinEmitter {
  private static final ByteSlice NO_ROW = new ByteSlice();

  /**
   * Where rows and keys go.
   *
   * @param unmatched for each side, the rows that are written aside
   * @param ungroupedKeys for each side, the keys without a partner that must be brought together to
   *     find repeats
   */
  public record Sinks(
      RowSink result, Function<Side, RowSink> unmatched, Function<Side, KeyedSink> ungroupedKeys) {}

  /** The settings and counts of one side, laid out for the hot path. */
  private final class SideState {
    final JoinStats.SideStats joinStats;
    final boolean emitsMatched;
    final boolean emitsUnmatched;
    final @Nullable RowSink aside;
    final @Nullable KeyedSink ungroupedKeys;
    boolean isCopy;

    SideState(Side side, Sinks sinks) {
      joinStats = JoinEmitter.this.joinStats.side(side);
      emitsMatched = side == Side.LEFT && spec.type() == JoinType.SEMI;
      emitsUnmatched = spec.emitsUnmatched(side);
      aside = spec.side(side).keepsUnmatched() ? sinks.unmatched().apply(side) : null;
      ungroupedKeys = spec.side(side).unique() ? sinks.ungroupedKeys().apply(side) : null;
    }
  }

  private final JoinSpec spec;
  private final JoinStats joinStats = new JoinStats();
  private final KeyObserver keys;
  private final ResultRows.Builder result;
  private final SideState left;
  private final SideState right;
  private final boolean hasOrderedParts;
  private final boolean needsUniqueKeys;
  private final long mostCounted;
  private final ByteSlice prefix = new ByteSlice();

  public JoinEmitter(JoinSpec spec, HotKeys hot, Sinks sinks) {
    this.spec = spec;
    keys = new KeyObserver(spec.observed(), hot::contains, joinStats);
    hasOrderedParts = spec.condition().orderedParts() > 0;
    needsUniqueKeys = spec.rows().needsUniqueKeysFor().isPresent();
    mostCounted = spec.condition().repeatsByDesign() ? 1 : Long.MAX_VALUE;
    result = spec.rows().bind(spec, sinks.result());
    left = new SideState(Side.LEFT, sinks);
    right = new SideState(Side.RIGHT, sinks);
  }

  public JoinSpec spec() {
    return spec;
  }

  public JoinStats joinStats() {
    return joinStats;
  }

  /**
   * Says whether the coming rows of a side are copies of hot keys' partners. Another reducer
   * accounts for those.
   */
  public void setCopies(Side side, boolean copies) {
    side.pick(left, right).isCopy = copies;
  }

  /** Two rows match. Call this only if the join type emits pairs. */
  void pair(Side side, ByteSlice row, ByteSlice partner) throws IOException {
    result.emit(side.pick(row, partner), side.pick(partner, row));
  }

  /** A key has several rows on one side, which are about to be paired. */
  void repeats(Side side, ByteSlice key) {
    // With a wrong key, the pairs could take hours before the counts showed it.
    if (needsUniqueKeys) {
      throw spec.repeatedKey(side, key);
    }
  }

  /** Hands over what the making of the result has counted. */
  public void finish(TaskStats stats) {
    result.finish(stats);
  }

  /** A row has at least one partner. Once for each row. */
  void matched(Side side, ByteSlice row) throws IOException {
    SideState state = side.pick(left, right);
    if (!state.isCopy) {
      state.joinStats.countMatched();
      if (state.emitsMatched) {
        result.emit(row, null);
      }
    }
  }

  /** A row has no partner. Its key is reported apart, through {@link #key}. */
  void unmatched(Side side, ByteSlice row) throws IOException {
    SideState state = side.pick(left, right);
    if (state.isCopy) {
      return;
    }
    state.joinStats.countUnmatched();
    if (state.emitsUnmatched) {
      result.emit(side == Side.LEFT ? row : null, side == Side.LEFT ? null : row);
    }
    if (state.aside != null) {
      state.aside.accept(row);
    }
  }

  /** A row that stands alone under its key has met all its partners. */
  void settled(Side side, ByteSlice key, ByteSlice row, long partners) throws IOException {
    if (partners > 0) {
      matched(side, row);
    } else {
      unmatched(side, row);
    }
    key(key, side, 1, partners);
  }

  public void nullKey(Side side, ByteSlice row) throws IOException {
    joinStats.side(side).countNullKey();
    unmatched(side, row);
  }

  /** A row has no partner, and the other rows of its key are not at hand. */
  public void ungrouped(Side side, ByteSlice key, ByteSlice row) throws IOException {
    unmatched(side, row);
    KeyedSink ungroupedKeys = side.pick(left, right).ungroupedKeys;
    if (ungroupedKeys != null) {
      ungroupedKeys.accept(key, NO_ROW);
    } else {
      keys.ungrouped(side, equalPart(key));
    }
  }

  /** All rows of a key have been seen: so many on this side, and so many on the other. */
  void key(ByteSlice key, Side side, long rows, long otherRows) {
    // Where keys repeat by design, what is left to learn is how the matched ones are spelled.
    keys.key(
        equalPart(key),
        left.isCopy ? 0 : Math.min(mostCounted, side == Side.LEFT ? rows : otherRows),
        right.isCopy ? 0 : Math.min(mostCounted, side == Side.LEFT ? otherRows : rows));
  }

  private ByteSlice equalPart(ByteSlice key) {
    return hasOrderedParts ? KeyBytes.prefix(key, spec.equalParts(), prefix) : key;
  }
}
