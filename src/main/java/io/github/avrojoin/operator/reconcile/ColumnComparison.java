package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Recast;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.key.KeyBytes;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.data.row.Types;
import java.util.Arrays;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Finds the rows that differ in one column. For one thread. */
final class ColumnComparison {
  private final ComparedColumn column;

  /** Whether cells that are held alike are the same value on both sides. */
  private final boolean alike;

  private final Function<Vector, Flat> oldKeys;
  private final Function<Vector, Flat> newKeys;
  private final Selection suspects = new Selection();
  private final Selection differing = new Selection();
  private @Nullable Vector oldSuspects;
  private @Nullable Vector newSuspects;

  ColumnComparison(ComparedColumn column, Schema oldRows, Schema newRows) {
    this.column = column;
    alike =
        Recast.isFree(
            Types.nullable(oldRows.getFields().get(column.old().field()).schema()),
            Types.nullable(newRows.getFields().get(column.fresh().field()).schema()));
    oldKeys = column.old().bind(oldRows);
    newKeys = column.fresh().bind(newRows);
  }

  /** Their positions in two batches of partners, until the next call. */
  Selection differing(Batch oldRows, Batch newRows) {
    Flat old = oldRows.column(column.old().field()).flat();
    Flat fresh = newRows.column(column.fresh().field()).flat();
    int size = old.size();
    int[] found = suspects.reset(size);
    suspects.setSize(
        !alike || old.inLongs() != fresh.inLongs()
            ? all(size, found)
            : old.inLongs() ? unequalLongs(old, fresh, found) : unequalBytes(old, fresh, found),
        false);
    differing.reset(0);
    if (suspects.size() > 0) {
      oldSuspects = old.select(suspects, oldSuspects);
      newSuspects = fresh.select(suspects, newSuspects);
      compareByValue(oldKeys.apply(oldSuspects), newKeys.apply(newSuspects));
    }
    return differing;
  }

  private static int all(int size, int[] found) {
    for (int row = 0; row < size; row++) {
      found[row] = row;
    }
    return size;
  }

  private static int unequalLongs(Flat old, Flat fresh, int[] found) {
    long[] a = old.longs;
    long[] b = fresh.longs;
    int count = 0;
    for (int row = 0, size = old.size(); row < size; row++) {
      if (a[row] != b[row] || old.nulls[row] != fresh.nulls[row]) {
        found[count++] = row;
      }
    }
    return count;
  }

  private static int unequalBytes(Flat old, Flat fresh, int[] found) {
    int count = 0;
    for (int row = 0, size = old.size(); row < size; row++) {
      if (old.nulls[row] != fresh.nulls[row] || !sameBytes(old, row, fresh, row)) {
        found[count++] = row;
      }
    }
    return count;
  }

  static boolean sameBytes(Flat a, int aRow, Flat b, int bRow) {
    int length = a.ends[aRow] - a.starts[aRow];
    return length == b.ends[bRow] - b.starts[bRow]
        && (length <= Flat.SPARE_BYTES
            ? PackedBytes.areEqual(a.bytes, a.starts[aRow], b.bytes, b.starts[bRow], length)
            : Arrays.equals(
                a.bytes, a.starts[aRow], a.ends[aRow], b.bytes, b.starts[bRow], b.ends[bRow]));
  }

  private void compareByValue(Flat old, Flat fresh) {
    for (int i = 0; i < old.size(); i++) {
      if (!sameBytes(old, i, fresh, i) && !isTolerated(old, fresh, i)) {
        differing.add(suspects.positions()[i]);
      }
    }
  }

  private boolean isTolerated(Flat old, Flat fresh, int row) {
    Tolerance tolerance = column.tolerance();
    return tolerance != null
        && KeyBytes.isFiniteNumber(old.bytes, old.starts[row])
        && KeyBytes.isFiniteNumber(fresh.bytes, fresh.starts[row])
        && tolerance.allows(
            KeyBytes.number(old.bytes, old.starts[row]),
            KeyBytes.number(fresh.bytes, fresh.starts[row]));
  }
}
