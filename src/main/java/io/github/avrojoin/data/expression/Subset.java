package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import java.util.Arrays;

/** The rows of a batch that are still to be looked at, in order. For one thread. */
public final class Subset {
  private final Selection selection = new Selection();
  private final Selection places = new Selection();
  private final Flat spread = new Flat();
  private Batch batch = new Batch(0);

  /** Makes it all of so many rows. */
  public Subset all(int rows) {
    int[] positions = selection.reset(rows);
    for (int i = 0; i < rows; i++) {
      positions[i] = i;
    }
    selection.setSize(rows, false);
    return this;
  }

  public int size() {
    return selection.size();
  }

  int[] positions() {
    return selection.positions();
  }

  Selection selection() {
    return selection;
  }

  /** Ends a loop that has moved the positions that stay to the front. */
  void truncate(int size) {
    selection.reset(size);
    selection.setSize(size, false);
  }

  /** Keeps the rows with this flag. There is a flag for each row that it has now. */
  public void keep(boolean[] flags, boolean wanted) {
    int[] positions = positions();
    int kept = 0;
    for (int i = 0, size = size(); i < size; i++) {
      positions[kept] = positions[i];
      kept += flags[i] == wanted ? 1 : 0;
    }
    truncate(kept);
  }

  /** Keeps the rows whose truth, of 0 or 1, is this one. */
  void keep(long[] truths, int wanted) {
    int[] positions = positions();
    int kept = 0;
    for (int i = 0, size = size(); i < size; i++) {
      positions[kept] = positions[i];
      kept += (int) truths[i] ^ wanted ^ 1;
    }
    truncate(kept);
  }

  /** Its rows as a batch, valid until it changes. */
  public Batch of(Batch rows) {
    if (size() == rows.size()) {
      return rows;
    }
    if (batch.width() != rows.width()) {
      batch = new Batch(rows.width());
    }
    return batch.select(rows, selection);
  }

  /** Puts the values of its rows in their places among all rows, with nulls between. */
  public Flat spread(Flat values, int rows) {
    if (size() == rows) {
      return values;
    }
    int[] from = places.reset(rows);
    Arrays.fill(from, 0, rows, Selection.ABSENT);
    int[] positions = positions();
    for (int i = 0; i < size(); i++) {
      from[positions[i]] = i;
    }
    places.setSize(rows, true);
    return values.select(places, spread);
  }

  /** Makes it the rows that another has. */
  Subset copy(Subset other) {
    System.arraycopy(other.positions(), 0, selection.reset(other.size()), 0, other.size());
    selection.setSize(other.size(), false);
    return this;
  }
}
