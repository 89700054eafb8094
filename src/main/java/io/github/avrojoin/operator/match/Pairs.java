package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Side;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A batch of pairs of payloads, in each of which one side may be absent. */
public final class Pairs {
  private final Half left;
  private final Half right;

  private static final class Half {
    final Batch selected;
    Batch rows;
    Selection picks = new Selection();
    @Nullable Batch picked;

    Half(Schema payload) {
      selected = new Batch(payload.getFields().size());
      rows = selected;
    }
  }

  Pairs(JoinSpec spec) {
    left = new Half(spec.left().payload());
    right = new Half(spec.right().payload());
  }

  void set(Side side, Batch rows, Selection picks) {
    Half half = side.pick(left, right);
    half.rows = rows;
    half.picks = picks;
    half.picked = null;
  }

  public int size() {
    return left.picks.size();
  }

  /** The payloads among which {@link #picks} chooses. */
  public Batch rows(Side side) {
    return side.pick(left, right).rows;
  }

  /** For each pair, its row of a side or {@link Selection#ABSENT}. */
  public Selection picks(Side side) {
    return side.pick(left, right).picks;
  }

  /** A side's payload for each pair, with nulls where it is absent. */
  public Batch side(Side side) {
    Half half = side.pick(left, right);
    if (half.picked == null) {
      half.picked =
          half.picks.isAllOf(half.rows.size())
              ? half.rows
              : half.selected.select(half.rows, half.picks);
    }
    return half.picked;
  }
}
