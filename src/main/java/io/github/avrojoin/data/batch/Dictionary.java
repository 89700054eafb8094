package io.github.avrojoin.data.batch;

import org.jspecify.annotations.Nullable;

/**
 * A code for each row, which is a position among some entries. Null is an entry like any other.
 * Entries never change, so what has been worked out for them holds for as long as they are the same
 * object. Not every entry has a row.
 */
public final class Dictionary implements Vector {
  private Flat entries = new Flat();
  private int[] codes = {};
  private int size;
  private final Flat values = new Flat();
  private boolean isDecoded;
  private boolean mayHaveNulls;

  /** Makes it ready for so many rows, and gives the array for their codes. */
  public int[] reset(Flat entries, int rows) {
    this.entries = entries;
    size = rows;
    isDecoded = false;
    mayHaveNulls = entries.hasNulls;
    if (codes.length < rows) {
      codes = new int[rows];
    }
    return codes;
  }

  /** Says that no row has a null entry, which spares looking. */
  public void ruleOutNulls() {
    mayHaveNulls = false;
  }

  public boolean mayHaveNulls() {
    return mayHaveNulls;
  }

  public Flat entries() {
    return entries;
  }

  public int[] codes() {
    return codes;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Flat flat() {
    if (!isDecoded) {
      values.gather(entries, codes, size, mayHaveNulls);
      isDecoded = true;
    }
    return values;
  }

  @Override
  public Vector select(Selection rows, @Nullable Vector reuse) {
    if (rows.hasAbsent()) {
      return flat().select(rows, reuse);
    }
    Dictionary into = reuse instanceof Dictionary earlier ? earlier : new Dictionary();
    Flat.gatherInts(codes, rows.positions(), rows.size(), into.reset(entries, rows.size()));
    into.mayHaveNulls = mayHaveNulls;
    return into;
  }
}
