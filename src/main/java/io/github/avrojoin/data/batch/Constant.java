package io.github.avrojoin.data.batch;

import java.util.Arrays;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One value that every row has: a literal, a partition's value, or the null of a missing column.
 */
public final class Constant implements Vector {
  private final Flat value;
  private final Flat repeated = new Flat();
  private int[] zeros = {};
  private int size;

  /** {@code value} has one row, and never changes. */
  public Constant(Flat value) {
    this.value = value;
  }

  /** The constant that some bytes encode. */
  public static Constant of(Schema type, byte[] encoded) {
    Flat value = new Flat();
    new FieldCodec(type)
        .decode(
            Arrays.copyOf(encoded, encoded.length + Flat.SPARE_BYTES),
            new int[1],
            1,
            value,
            new int[1]);
    return new Constant(value);
  }

  /** Null, in a column of this type. */
  public static Constant ofNull(Schema type) {
    Flat value = new Flat().reset(1, Flat.holdsLongs(type));
    value.setNull(0);
    return new Constant(value);
  }

  /** Itself, for so many rows. */
  public Constant sized(int rows) {
    size = rows;
    return this;
  }

  public Flat value() {
    return value;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Flat flat() {
    if (repeated.size() != size || size == 0) {
      zeros = zeros.length < size ? new int[size] : zeros;
      repeated.gather(value, zeros, size);
    }
    return repeated;
  }

  @Override
  public Vector select(Selection rows, @Nullable Vector reuse) {
    if (rows.hasAbsent()) {
      return flat().select(rows, reuse);
    }
    return (reuse instanceof Constant earlier && earlier.value.equals(value)
            ? earlier
            : new Constant(value))
        .sized(rows.size());
  }
}
