package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.row.Column;
import java.util.List;

/** Finds the rows for which some conditions are all true. Null is not true. For one thread. */
public final class Filter {
  private final List<Term> conditions;
  private final Subset kept = new Subset();

  private Filter(List<Term> conditions) {
    this.conditions = conditions;
  }

  /** Each condition sees only the rows that have met those before it. */
  public static Filter allOf(List<Expression> conditions, List<Column> columns) {
    return new Filter(
        conditions.stream()
            .map(condition -> condition.compile(columns, Casts::asBoolean))
            .toList());
  }

  /** Their positions in order, valid until the next call. */
  public Selection select(Batch rows) {
    kept.all(rows.size());
    for (int i = 0; i < conditions.size() && kept.size() > 0; i++) {
      kept.keep(conditions.get(i).values(kept.of(rows)).longs, 1);
    }
    return kept.selection();
  }

  /** The same, but with the rows for which a condition fails. */
  public Selection selectPossible(Batch rows) {
    try {
      return select(rows);
    } catch (Problem failure) {
      Selection possible = new Selection();
      Selection one = new Selection();
      Batch single = new Batch(rows.width());
      for (int row = 0; row < rows.size(); row++) {
        one.reset(1);
        one.add(row);
        if (mayHold(single.select(rows, one))) {
          possible.add(row);
        }
      }
      return possible;
    }
  }

  private boolean mayHold(Batch row) {
    try {
      return select(row).size() > 0;
    } catch (Problem failure) {
      return true;
    }
  }
}
