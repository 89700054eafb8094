package io.github.avrojoin.match;

import io.github.avrojoin.key.KeyBytes;
import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.RowSink;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.spec.JoinType;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one place that knows what each join type emits and counts. Strategies only tell it what
 * became of each row.
 */
public final class Outcomes {
  private static final Span NO_ROW = new Span();

  /**
   * Where rows and keys go.
   *
   * @param unmatched for each side, the rows that are written aside
   * @param strayKeys for each side, the keys without a partner that must be brought together to
   *     find repeats
   */
  public record Sinks(
      RowSink result, Function<Side, RowSink> unmatched, Function<Side, KeyedSink> strayKeys) {}

  /** The rules and counts of one side, laid out for the hot path. */
  private final class Lane {
    public final Findings.OfSide findings;
    public final boolean emitsMatched;
    public final boolean emitsUnmatched;
    public final @Nullable RowSink aside;
    public final @Nullable KeyedSink strayKeys;
    public boolean isCopy;

    public Lane(Side side, Sinks sinks) {
      findings = Outcomes.this.findings.side(side);
      emitsMatched = side == Side.LEFT && rules.type() == JoinType.SEMI;
      emitsUnmatched = rules.emitsUnmatched(side);
      aside = rules.side(side).keepsUnmatched() ? sinks.unmatched().apply(side) : null;
      strayKeys = rules.side(side).unique() ? sinks.strayKeys().apply(side) : null;
    }
  }

  private final JoinRules rules;
  private final Findings findings = new Findings();
  private final KeyObserver keys;
  private final RowMaker maker;
  private final RowSink result;
  private final Lane left;
  private final Lane right;
  private final boolean hasOrderedParts;
  private final long mostCounted;
  private final Span prefix = new Span();

  public Outcomes(JoinRules rules, HotKeys hot, Sinks sinks) {
    this.rules = rules;
    keys = new KeyObserver(rules.observed(), hot::contains, findings);
    hasOrderedParts = rules.condition().orderedParts() > 0;
    mostCounted = rules.condition().repeatsByDesign() ? 1 : Long.MAX_VALUE;
    maker = RowMaker.of(rules);
    result = sinks.result();
    left = new Lane(Side.LEFT, sinks);
    right = new Lane(Side.RIGHT, sinks);
  }

  public JoinRules rules() {
    return rules;
  }

  public Findings findings() {
    return findings;
  }

  /**
   * Says whether the coming rows of a side are copies of hot keys' partners. Another reducer
   * accounts for those.
   */
  public void setCopies(Side side, boolean copies) {
    side.pick(left, right).isCopy = copies;
  }

  /** Two rows match. Call this only if the join type emits pairs. */
  public void pair(Side side, Span row, Span partner) throws IOException {
    result.accept(side == Side.LEFT ? maker.make(row, partner) : maker.make(partner, row));
  }

  /** A row has at least one partner. Once for each row. */
  public void matched(Side side, Span row) throws IOException {
    Lane lane = side.pick(left, right);
    if (!lane.isCopy) {
      lane.findings.countMatched();
      if (lane.emitsMatched) {
        result.accept(maker.make(row, null));
      }
    }
  }

  /** A row has no partner. Its key is reported apart, through {@link #key}. */
  public void unmatched(Side side, Span row) throws IOException {
    Lane lane = side.pick(left, right);
    if (lane.isCopy) {
      return;
    }
    lane.findings.countUnmatched();
    if (lane.emitsUnmatched) {
      result.accept(side == Side.LEFT ? maker.make(row, null) : maker.make(null, row));
    }
    if (lane.aside != null) {
      lane.aside.accept(row);
    }
  }

  public void nullKey(Side side, Span row) throws IOException {
    findings.side(side).countNullKey();
    unmatched(side, row);
  }

  /** A row has no partner, and the other rows of its key are not at hand. */
  public void stray(Side side, Span key, Span row) throws IOException {
    unmatched(side, row);
    KeyedSink strayKeys = side.pick(left, right).strayKeys;
    if (strayKeys != null) {
      strayKeys.accept(key, NO_ROW);
    } else {
      keys.stray(side, equalPart(key));
    }
  }

  /** All rows of a key have been seen: so many on this side, and so many on the other. */
  public void key(Span key, Side side, long rows, long otherRows) {
    // Where keys repeat by design, what is left to learn is how the matched ones are spelled.
    keys.key(
        equalPart(key),
        left.isCopy ? 0 : Math.min(mostCounted, side == Side.LEFT ? rows : otherRows),
        right.isCopy ? 0 : Math.min(mostCounted, side == Side.LEFT ? otherRows : rows));
  }

  private Span equalPart(Span key) {
    return hasOrderedParts ? KeyBytes.prefix(key, rules.equalParts(), prefix) : key;
  }
}
