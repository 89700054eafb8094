package io.github.avrojoin.data.batch;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.FieldSkipper;
import io.github.avrojoin.data.row.Types;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Takes the elements out of a column of arrays, a batch at a time. An empty or null array counts as
 * one null. For one thread.
 */
public final class ArrayElements {
  private final FieldSkipper skipper;
  private final FieldCodec codec;
  private final @Nullable Constant onlyNulls;
  private final ByteSlice rest = new ByteSlice();
  private final Selection owners = new Selection();
  private final Selection places = new Selection();
  private final Flat decoded = new Flat();
  private final Flat spread = new Flat();
  private final int[] starts = new int[Batch.MOST_ROWS];
  private final int[] ends = new int[Batch.MOST_ROWS];
  private Flat arrays = new Flat();
  private int row;

  /** The elements that are still to come in the current block of that row's array. */
  private int leftInBlock;

  /**
   * {@code column} is the type of the vectors that it gives, which must hold the elements and null.
   */
  public ArrayElements(Schema array, Schema column) {
    Schema element = array.getElementType();
    skipper = FieldSkipper.of(element);
    codec = new FieldCodec(element);
    onlyNulls = Types.valueBranches(element).isEmpty() ? Constant.ofNull(column) : null;
  }

  public void start(Flat column) {
    arrays = column;
    row = 0;
    leftInBlock = 0;
  }

  public boolean hasNext() {
    return row < arrays.size();
  }

  /** The next elements, at most so many and no more than a batch. */
  public Vector next(int most) {
    owners.reset(0);
    places.reset(0);
    int count = 0;
    for (int room = Math.min(most, starts.length); room > 0 && row < arrays.size(); room--) {
      owners.add(row);
      if (leftInBlock == 0 && !arrays.nulls[row]) {
        leftInBlock = arrays.get(row, rest).takeBlockCount();
      }
      if (leftInBlock == 0) {
        places.add(Selection.ABSENT);
      } else {
        places.add(count);
        starts[count++] = rest.from;
        rest.from = skipper.skip(rest.array, rest.from, 0);
        leftInBlock = leftInBlock > 1 ? leftInBlock - 1 : rest.takeBlockCount();
      }
      row += leftInBlock == 0 ? 1 : 0;
    }
    if (onlyNulls != null) {
      return onlyNulls.sized(owners.size());
    }
    codec.decode(arrays.bytes, starts, count, decoded, ends);
    return places.hasAbsent() ? decoded.select(places, spread) : decoded;
  }

  /** The row of each of the last elements. */
  public Selection owners() {
    return owners;
  }
}
