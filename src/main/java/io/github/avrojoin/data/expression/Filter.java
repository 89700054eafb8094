package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Selection;

/** Finds the rows for which a condition is true. Null is not true. For one thread. */
public final class Filter {
  private final Term condition;
  private final Selection kept = new Selection();

  Filter(Term condition) {
    this.condition = condition;
  }

  /** Their positions in order, valid until the next call. */
  public Selection select(Batch rows) {
    long[] truths = condition.evaluate(rows).flat().longs;
    int size = rows.size();
    int[] positions = kept.reset(size);
    int count = 0;
    for (int i = 0; i < size; i++) {
      positions[count] = i;
      count += (int) truths[i];
    }
    kept.setSize(count, false);
    return kept;
  }
}
