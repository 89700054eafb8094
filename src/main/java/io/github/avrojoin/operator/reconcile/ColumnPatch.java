package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.batch.Dictionary;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.batch.Vector;
import java.util.Arrays;

/** Gives a few rows of a column new values. For one thread. */
final class ColumnPatch {
  /**
   * Searching a dictionary pays while it takes at most so many steps for each row of the column.
   */
  private static final int SEARCH_STEPS = 16;

  private final Dictionary recoded = new Dictionary();
  private final Flat patched = new Flat();

  /**
   * The column with each of {@code values} at its place, until the next call. The places ascend.
   */
  Vector apply(Vector column, Selection places, Flat values) {
    if (column.decoded() instanceof Dictionary dictionary && recode(dictionary, places, values)) {
      return recoded;
    }
    Flat old = column.flat();
    if (hasAll(old, places, values)) {
      return column;
    }
    if (old.inLongs() != values.inLongs()) {
      patchDecimals(old, places, values);
    } else if (old.inLongs()) {
      patchLongs(old, places, values);
    } else {
      patchBytes(old, places, values);
    }
    return patched;
  }

  /** Says whether the dictionary has all the values, which spares a writer hashing every row. */
  private boolean recode(Dictionary old, Selection places, Flat values) {
    Flat entries = old.entries();
    int[] codes = recoded.reset(entries, old.size());
    System.arraycopy(old.codes(), 0, codes, 0, old.size());
    long steps = (long) SEARCH_STEPS * old.size();
    for (int i = 0; i < places.size(); i++) {
      int row = places.positions()[i];
      if (!isSame(entries, codes[row], values, i)) {
        int reach = (int) Math.min(steps, entries.size());
        int code = find(entries, reach, values, i);
        if (code == reach) {
          return false;
        }
        codes[row] = code;
        steps -= code;
      }
    }
    return true;
  }

  private static int find(Flat entries, int reach, Flat values, int row) {
    int code = 0;
    while (code < reach && !isSame(entries, code, values, row)) {
      code++;
    }
    return code;
  }

  private static boolean hasAll(Flat old, Selection places, Flat values) {
    for (int i = 0; i < places.size(); i++) {
      if (!isSame(old, places.positions()[i], values, i)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isSame(Flat a, int aRow, Flat b, int bRow) {
    if (a.nulls[aRow] != b.nulls[bRow] || a.inLongs() != b.inLongs()) {
      return false;
    }
    return a.inLongs()
        ? a.longs[aRow] == b.longs[bRow]
        : Arrays.equals(
            a.bytes, a.starts[aRow], a.ends[aRow], b.bytes, b.starts[bRow], b.ends[bRow]);
  }

  private void patchLongs(Flat old, Selection places, Flat values) {
    patched.reset(old.size(), true);
    System.arraycopy(old.longs, 0, patched.longs, 0, old.size());
    for (int i = 0; i < places.size(); i++) {
      patched.longs[places.positions()[i]] = values.longs[i];
    }
    patchNulls(old, places, values);
  }

  private void patchBytes(Flat old, Selection places, Flat values) {
    patched
        .reset(old.size(), false)
        .ownBytes(Math.toIntExact(Pieces.bytesOf(old) + Pieces.bytesOf(values)));
    int at = 0;
    int next = 0;
    for (int i = 0; i < places.size(); i++) {
      int row = places.positions()[i];
      at = copy(old, next, row, next, at);
      at = copy(values, i, i + 1, row, at);
      next = row + 1;
    }
    copy(old, next, old.size(), next, at);
    patchNulls(old, places, values);
  }

  /** Copies a range of rows to those from {@code toRow} on, and gives the end of their bytes. */
  private int copy(Flat from, int firstRow, int endRow, int toRow, int at) {
    byte[] source = from.bytes;
    byte[] target = patched.bytes;
    for (int row = firstRow; row < endRow; row++, toRow++) {
      patched.starts[toRow] = at;
      at = Pieces.copy(source, from.starts[row], from.ends[row] - from.starts[row], target, at);
      patched.ends[toRow] = at;
    }
    return at;
  }

  private void patchNulls(Flat old, Selection places, Flat values) {
    if (old.hasNulls || values.hasNulls) {
      System.arraycopy(old.nulls, 0, patched.nulls, 0, old.size());
      patched.hasNulls = true;
      for (int i = 0; i < places.size(); i++) {
        patched.nulls[places.positions()[i]] = values.nulls[i];
      }
    }
  }

  /** For decimals of which only one vector needs bytes. */
  private void patchDecimals(Flat old, Selection places, Flat values) {
    patched.reset(old.size(), false);
    for (int row = 0, next = 0; row < old.size(); row++) {
      if (next < places.size() && places.positions()[next] == row) {
        patched.copy(row, values, next++);
      } else {
        patched.copy(row, old, row);
      }
    }
  }
}
