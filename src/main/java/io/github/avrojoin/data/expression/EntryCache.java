package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Dictionary;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import java.time.DateTimeException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a function of one column once for each entry of a dictionary, when as many rows have
 * come as that has entries.
 */
final class EntryCache implements Function<Batch, Vector> {
  /** Every part of the function holds a vector of this size. */
  private static final int MOST_ENTRIES = 1 << 14;

  private final int field;
  private final Function<Batch, Vector> function;
  private final Dictionary result = new Dictionary();
  private @Nullable Flat entries;
  private @Nullable Flat results;
  private long rowsSeen;

  /** Whether only a null entry has a null among the results. */
  private boolean keepsNulls;

  EntryCache(int field, Function<Batch, Vector> function) {
    this.field = field;
    this.function = function;
  }

  static Flat copyOf(Flat values) {
    Flat copy = new Flat().reset(values.size(), values.inLongs());
    for (int row = 0; row < values.size(); row++) {
      copy.copy(row, values, row);
    }
    return copy;
  }

  @Override
  public Vector apply(Batch rows) {
    if (rows.column(field).decoded() instanceof Dictionary column
        && column.entries().size() <= MOST_ENTRIES) {
      Flat known = resultsFor(column.entries(), rows);
      if (known != null) {
        System.arraycopy(column.codes(), 0, result.reset(known, rows.size()), 0, rows.size());
        if (keepsNulls && !column.mayHaveNulls()) {
          result.ruleOutNulls();
        }
        return result;
      }
    }
    return function.apply(rows);
  }

  private @Nullable Flat resultsFor(Flat current, Batch rows) {
    if (!current.equals(entries)) {
      entries = current;
      results = null;
      rowsSeen = 0;
    }
    boolean wasTried = rowsSeen > current.size();
    rowsSeen += rows.size();
    if (!wasTried && rowsSeen > current.size()) {
      Batch all = new Batch(rows.width()).reset(current.size());
      all.set(field, current);
      try {
        Flat made = copyOf(function.apply(all).flat());
        keepsNulls =
            IntStream.range(0, made.size())
                .noneMatch(entry -> made.nulls[entry] && !current.nulls[entry]);
        results = made;
      } catch (ValueFault | Problem | ArithmeticException | DateTimeException e) {
        // Perhaps no row has the entry that fails.
        return null;
      }
    }
    return results;
  }
}
