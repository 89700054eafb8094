package io.github.avrojoin.storage.format.orc;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.serde2.io.HiveDecimalWritable;

/** Makes what fills a column of a batch from one of ORC's vectors. */
final class Fillers {
  private static final int LONG_DIGITS = 18;

  /** Fills a vector with some rows' values. It has fewer if those are long, but at least one. */
  @FunctionalInterface
  interface Filler {
    void fill(int from, int count, Flat into);
  }

  private Fillers() {}

  static Filler of(TypeDescription type, ColumnVector vector, Vectors.Target target) {
    if (vector instanceof LongColumnVector longs) {
      return (from, count, into) -> longs(longs, from, count, into);
    }
    if (vector instanceof DoubleColumnVector doubles) {
      return (from, count, into) ->
          doubles(doubles, type.getCategory() == TypeDescription.Category.FLOAT, from, count, into);
    }
    if (vector instanceof BytesColumnVector bytes) {
      return (from, count, into) -> bytes(bytes, from, count, into);
    }
    if (vector instanceof DecimalColumnVector decimals) {
      return (from, count, into) -> decimals(decimals, type.getScale(), from, count, into);
    }
    if (vector instanceof TimestampColumnVector times) {
      IntToLongFunction time = Vectors.times(times, target);
      return (from, count, into) -> {
        into.reset(count, true);
        for (int i = 0; i < count; i++) {
          int at = place(times, from + i);
          if (isNull(times, at)) {
            into.setNull(i);
          } else {
            into.longs[i] = time.applyAsLong(at);
          }
        }
      };
    }
    Vectors.Encoder encoder = Vectors.encoder(type, vector, target);
    return (from, count, into) -> encoded(vector, encoder, from, count, into);
  }

  private static int place(ColumnVector vector, int row) {
    return vector.isRepeating ? 0 : row;
  }

  private static boolean isNull(ColumnVector vector, int place) {
    return !vector.noNulls && vector.isNull[place];
  }

  private static void setNulls(ColumnVector vector, int from, Flat into) {
    for (int i = 0; !vector.noNulls && i < into.size(); i++) {
      if (vector.isNull[place(vector, from + i)]) {
        into.setNull(i);
      }
    }
  }

  private static void longs(LongColumnVector longs, int from, int count, Flat into) {
    into.reset(count, true);
    if (longs.isRepeating) {
      Arrays.fill(into.longs, 0, count, longs.vector[0]);
    } else {
      System.arraycopy(longs.vector, from, into.longs, 0, count);
    }
    setNulls(longs, from, into);
  }

  /** It has every value even where it is marked as repeating, as a mix of 0.0 and -0.0 is. */
  private static void doubles(
      DoubleColumnVector doubles, boolean areFloats, int from, int count, Flat into) {
    long[] bits = into.reset(count, true).longs;
    double[] values = doubles.vector;
    for (int i = 0; i < count; i++) {
      bits[i] =
          areFloats
              ? Integer.toUnsignedLong(Float.floatToIntBits((float) values[from + i]))
              : Double.doubleToLongBits(values[from + i]);
    }
    setNulls(doubles, from, into);
  }

  private static void bytes(BytesColumnVector bytes, int from, int most, Flat into) {
    int count = 0;
    long size = 0;
    for (; count < most && size <= Batch.MOST_BYTES; count++) {
      int at = place(bytes, from + count);
      size += isNull(bytes, at) ? 0 : bytes.length[at];
    }
    byte[] to = into.reset(count, false).ownBytes(Math.toIntExact(size));
    int end = 0;
    for (int i = 0; i < count; i++) {
      int at = place(bytes, from + i);
      into.starts[i] = end;
      if (!isNull(bytes, at) && bytes.length[at] > 0) {
        System.arraycopy(bytes.vector[at], bytes.start[at], to, end, bytes.length[at]);
        end += bytes.length[at];
      }
      into.ends[i] = end;
    }
    setNulls(bytes, from, into);
  }

  private static void decimals(
      DecimalColumnVector decimals, int scale, int from, int count, Flat into) {
    into.reset(count, true);
    for (int i = 0; i < count; i++) {
      int at = place(decimals, from + i);
      HiveDecimalWritable value = decimals.vector[at];
      if (isNull(decimals, at)) {
        into.setNull(i);
      } else if (value.scale() <= scale
          && value.precision() - value.scale() + scale <= LONG_DIGITS) {
        into.setUnscaled(i, value.serialize64(scale));
      } else {
        into.setUnscaled(i, Vectors.unscaled(value.getHiveDecimal(), scale));
      }
    }
  }

  private static void encoded(
      ColumnVector vector, Vectors.Encoder encoder, int from, int count, Flat into) {
    into.reset(count, false);
    for (int i = 0; i < count; i++) {
      if (isNull(vector, place(vector, from + i))) {
        into.setNull(i);
        continue;
      }
      encoder.encode(from + i, into.start(i));
      into.end(i);
      // A vector leaves out the index of the union with null.
      into.starts[i]++;
      if (into.ends[i] > Batch.MOST_BYTES) {
        into.truncate(i + 1);
        return;
      }
    }
  }
}
