package io.github.avrojoin.operator.transform;

import io.github.avrojoin.data.batch.Batch;
import org.jspecify.annotations.Nullable;

/** One operator after another. */
record OperatorPair(RowTransform.Operator first, RowTransform.Operator second)
    implements RowTransform.Operator {
  @Override
  public Batch apply(Batch rows) {
    return second.apply(first.apply(rows));
  }

  @Override
  public @Nullable Batch more() {
    Batch rows = second.more();
    if (rows != null) {
      return rows;
    }
    rows = first.more();
    return rows == null ? null : second.apply(rows);
  }

  @Override
  public long gained() {
    return first.gained() + second.gained();
  }
}
