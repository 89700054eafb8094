package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.Encodings;
import io.github.avrojoin.operator.match.JoinSpec;
import io.github.avrojoin.operator.match.Pairs;
import java.util.List;
import org.apache.avro.Schema;

/** Finds the pairs of a batch that differ, and the columns in which they do. For one thread. */
final class PairComparison {
  private final List<ColumnComparison> columns;

  /** Whether rows with the same encoding are equal. */
  private final boolean alike;

  private final RowEncoder oldEncoder;
  private final RowEncoder newEncoder;
  private final Batch oldRows;
  private final Batch newRows;

  /** The pairs whose columns are compared, and their rows on each side. */
  private final Selection compared = new Selection();

  private final Selection oldPicks = new Selection();
  private final Selection newPicks = new Selection();
  private final Selection unequal = new Selection();

  /**
   * For each column, the places among the compared pairs of those that differ in it, and how many
   * have been asked about.
   */
  private final Selection[] differing;

  private final int[] passed;
  private boolean[] isUnequal = {};

  PairComparison(List<ComparedColumn> wanted, JoinSpec spec) {
    Schema old = spec.left().payload();
    Schema fresh = spec.right().payload();
    columns = wanted.stream().map(column -> new ColumnComparison(column, old, fresh)).toList();
    alike =
        Encodings.prefix(old, fresh).isPresent()
            && wanted.stream().allMatch(column -> column.old().field() == column.fresh().field());
    oldEncoder = new RowEncoder(old);
    newEncoder = new RowEncoder(fresh);
    oldRows = new Batch(old.getFields().size());
    newRows = new Batch(fresh.getFields().size());
    differing = new Selection[columns.size()];
    passed = new int[columns.size()];
  }

  /** The pairs that differ or lack a side, in order. */
  Selection unequal(Pairs pairs) {
    int size = pairs.size();
    int[] lefts = pairs.picks(Side.LEFT).positions();
    int[] rights = pairs.picks(Side.RIGHT).positions();
    isUnequal = isUnequal.length < size ? new boolean[size] : isUnequal;
    findWhole(lefts, rights, size);
    if (compared.size() > 0
        && alike
        && PickedRows.isEncoded(pairs.rows(Side.LEFT))
        && PickedRows.isEncoded(pairs.rows(Side.RIGHT))) {
      dropIdentical(
          oldEncoder.encode(pairs.rows(Side.LEFT)),
          lefts,
          newEncoder.encode(pairs.rows(Side.RIGHT)),
          rights);
    }
    if (compared.size() > 0) {
      compareColumns(
          picked(pairs, Side.LEFT, oldPicks, oldRows),
          picked(pairs, Side.RIGHT, newPicks, newRows));
    }
    unequal.reset(size);
    for (int pair = 0; pair < size; pair++) {
      if (isUnequal[pair]) {
        unequal.add(pair);
      }
    }
    return unequal;
  }

  private void findWhole(int[] lefts, int[] rights, int size) {
    int[] whole = compared.reset(size);
    int count = 0;
    for (int pair = 0; pair < size; pair++) {
      isUnequal[pair] = (lefts[pair] | rights[pair]) < 0;
      whole[count] = pair;
      count += isUnequal[pair] ? 0 : 1;
    }
    compared.setSize(count, false);
  }

  private void dropIdentical(Flat old, int[] lefts, Flat fresh, int[] rights) {
    int[] pairs = compared.positions();
    int count = 0;
    for (int i = 0, size = compared.size(); i < size; i++) {
      if (!ColumnComparison.sameBytes(old, lefts[pairs[i]], fresh, rights[pairs[i]])) {
        pairs[count++] = pairs[i];
      }
    }
    compared.setSize(count, false);
  }

  private Batch picked(Pairs pairs, Side side, Selection rows, Batch into) {
    if (compared.size() == pairs.size()) {
      return pairs.side(side);
    }
    int[] picks = pairs.picks(side).positions();
    int[] positions = rows.reset(compared.size());
    for (int i = 0; i < compared.size(); i++) {
      positions[i] = picks[compared.positions()[i]];
    }
    rows.setSize(compared.size(), false);
    return into.select(pairs.rows(side), rows);
  }

  private void compareColumns(Batch old, Batch fresh) {
    for (int column = 0; column < differing.length; column++) {
      Selection found = columns.get(column).differing(old, fresh);
      differing[column] = found;
      passed[column] = 0;
      for (int i = 0; i < found.size(); i++) {
        isUnequal[compared.positions()[found.positions()[i]]] = true;
      }
    }
  }

  /** Whether an unequal pair with both sides differs in a column. Ask of each such pair in turn. */
  boolean differs(int pair, int column) {
    Selection found = differing[column];
    boolean differs =
        passed[column] < found.size()
            && compared.positions()[found.positions()[passed[column]]] == pair;
    passed[column] += differs ? 1 : 0;
    return differs;
  }
}
