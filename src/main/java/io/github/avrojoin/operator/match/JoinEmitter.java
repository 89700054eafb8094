package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.stats.JoinStats;
import io.github.avrojoin.operator.stats.KeyObserver;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.spec.JoinType;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The one place that knows what each join type emits and counts. Strategies only tell it what
 * became of rows: of a batch at once, or of encoded rows one by one, which wait for {@link #flush}.
 */
public final class JoinEmitter {

  /**
   * Where rows and keys go.
   *
   * @param unmatched for each side, the rows that are written aside
   * @param ungroupedKeys for each side, the keys without a partner that must be brought together to
   *     find repeats
   */
  public record Sinks(
      BatchSink result,
      Function<Side, BatchSink> unmatched,
      Function<Side, KeysSink> ungroupedKeys) {}

  /** The settings and counts of one side, laid out for the hot path. */
  private final class SideState {
    final JoinStats.SideStats joinStats;
    final boolean emitsMatched;
    final boolean emitsUnmatched;
    final @Nullable BatchSink aside;
    final @Nullable BatchingSink asideRows;
    final @Nullable KeysSink ungroupedKeys;
    final Batch selected;
    final Batch none;
    boolean isCopy;

    SideState(Side side, Sinks sinks) {
      Schema payload = spec.side(side).payload();
      joinStats = JoinEmitter.this.joinStats.side(side);
      emitsMatched = side == Side.LEFT && spec.type() == JoinType.SEMI;
      emitsUnmatched = spec.emitsUnmatched(side);
      aside = spec.side(side).keepsUnmatched() ? sinks.unmatched().apply(side) : null;
      asideRows = aside == null ? null : new BatchingSink(payload, aside);
      ungroupedKeys = spec.provesUnique(side) ? sinks.ungroupedKeys().apply(side) : null;
      selected = new Batch(payload.getFields().size());
      none = new RowBatcher(payload).take();
    }
  }

  private final JoinSpec spec;
  private final JoinStats joinStats = new JoinStats();
  private final KeyObserver keys;
  private final ResultRows.Builder result;
  private final Pairs pairs;
  private final PairBuffer waiting;
  private final SideState left;
  private final SideState right;
  private final boolean hasOrderedParts;
  private final boolean needsUniqueKeys;
  private final long mostCounted;

  private final boolean hasHotKeys;

  private final ByteSlice prefix = new ByteSlice();
  private final Selection nullKeys = new Selection();
  private final Selection matchable = new Selection();
  private final Selection absent = new Selection();

  public JoinEmitter(JoinSpec spec, HotKeys hot, Sinks sinks) {
    this.spec = spec;
    keys = new KeyObserver(spec.observed(), hot::contains, joinStats);
    hasOrderedParts = spec.condition().orderedParts() > 0;
    needsUniqueKeys = spec.rows().needsUniqueKeysFor().isPresent();
    mostCounted = spec.condition().repeatsByDesign() ? 1 : Long.MAX_VALUE;
    hasHotKeys = !hot.isEmpty();
    result = spec.rows().bind(spec, sinks.result());
    pairs = new Pairs(spec);
    waiting = new PairBuffer(spec, result);
    left = new SideState(Side.LEFT, sinks);
    right = new SideState(Side.RIGHT, sinks);
  }

  public JoinSpec spec() {
    return spec;
  }

  public KeyObserver keyObserver() {
    return keys;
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

  /** Whether a row of a side gives a row of the result without a partner beside it. */
  boolean emitsAlone(Side side, boolean matched) {
    SideState state = side.pick(left, right);
    return matched ? state.emitsMatched : state.emitsUnmatched;
  }

  /**
   * Emits some rows of a side, each with its partner or, as {@link #emitsAlone} allows, with none.
   */
  void emit(Side side, Batch rows, Selection picks, Batch partners, Selection partnerPicks)
      throws IOException {
    pairs.set(side, rows, picks);
    pairs.set(side.other(), partners, partnerPicks);
    result.emit(pairs);
  }

  /**
   * Accounts for a batch that has been looked up. The other rows of the keys that found nothing are
   * not at hand.
   */
  void probed(Side side, Keys rowKeys, Batch rows, Selection unmatched) throws IOException {
    side.pick(left, right).joinStats.countMatched(rows.size() - unmatched.size());
    account(side, rowKeys, rows, unmatched);
  }

  private void account(Side side, Keys rowKeys, Batch rows, Selection unmatched)
      throws IOException {
    SideState state = side.pick(left, right);
    state.joinStats.countUnmatched(unmatched.size());
    Selection keyed = rowKeys.allCanMatch() ? unmatched : matchableAmong(rowKeys, unmatched);
    state.joinStats.countNullKeys(unmatched.size() - keyed.size());
    if (keyed.size() > 0 && state.ungroupedKeys != null) {
      state.ungroupedKeys.accept(rowKeys, keyed);
    } else if (keyed.size() > 0) {
      keys.ungrouped(side, rowKeys, keyed);
    }
    if (state.aside != null && unmatched.size() > 0) {
      state.aside.accept(state.selected.select(rows, unmatched));
    }
  }

  /** Some rows of a batch are known to have no partner without being looked up. */
  public void unmatched(Side side, Keys rowKeys, Batch rows, Selection unmatched)
      throws IOException {
    account(side, rowKeys, rows, unmatched);
    if (emitsAlone(side, false) && unmatched.size() > 0) {
      Arrays.fill(absent.reset(unmatched.size()), 0, unmatched.size(), Selection.ABSENT);
      absent.setSize(unmatched.size(), true);
      emit(side, rows, unmatched, side.pick(right, left).none, absent);
    }
  }

  /** Settles the rows of a batch whose keys cannot match. */
  public void nullKeys(Side side, Keys rowKeys, Batch rows) throws IOException {
    nullKeys.reset(0);
    for (int row = 0; row < rowKeys.size() && !rowKeys.allCanMatch(); row++) {
      if (!rowKeys.canMatch(row)) {
        nullKeys.add(row);
      }
    }
    unmatched(side, rowKeys, rows, nullKeys);
  }

  /** Two rows match. Call this only if the join type emits pairs. */
  void pair(Side side, ByteSlice row, ByteSlice partner) throws IOException {
    waiting.add(side.pick(row, partner), side.pick(partner, row));
  }

  /** A key has several rows on one side, which are about to be paired. */
  void repeats(Side side, ByteSlice key) {
    // With a wrong key, the pairs could take hours before the counts showed it.
    if (needsUniqueKeys) {
      throw spec.repeatedKey(side, key);
    }
  }

  /** Passes on the rows that came one by one. */
  public void flush() throws IOException {
    waiting.flush();
    for (SideState state : List.of(left, right)) {
      if (state.asideRows != null) {
        state.asideRows.flush();
      }
    }
  }

  /** Hands over what the making of the result has counted. */
  public void finish(TaskStats stats) throws IOException {
    flush();
    result.finish(stats);
  }

  /** A row has at least one partner. Once for each row. */
  public void matched(Side side, ByteSlice row) throws IOException {
    SideState state = side.pick(left, right);
    if (!state.isCopy) {
      state.joinStats.countMatched(1);
      if (state.emitsMatched) {
        waiting.add(row, null);
      }
    }
  }

  /** A row has no partner. Its key is reported apart, through {@link #key}. */
  void unmatched(Side side, ByteSlice row) throws IOException {
    SideState state = side.pick(left, right);
    if (state.isCopy) {
      return;
    }
    state.joinStats.countUnmatched(1);
    if (state.emitsUnmatched) {
      waiting.add(side == Side.LEFT ? row : null, side == Side.LEFT ? null : row);
    }
    if (state.asideRows != null) {
      state.asideRows.accept(row);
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

  /** A row has no partner, and the other rows of its key are not at hand. */
  void ungrouped(Side side, ByteSlice key, ByteSlice row) throws IOException {
    unmatched(side, row);
    keys.ungrouped(side, equalPart(key));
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

  private Selection matchableAmong(Keys rowKeys, Selection rows) {
    matchable.reset(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      if (rowKeys.canMatch(rows.positions()[i])) {
        matchable.add(rows.positions()[i]);
      }
    }
    return matchable;
  }

  /** Whether a matched row of this side needs no more than a count and a look at its whole key. */
  boolean onlyCountsMatches(Side side) {
    return !hasHotKeys && !hasOrderedParts && !emitsAlone(side, true);
  }
}
