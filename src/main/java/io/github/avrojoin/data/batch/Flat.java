package io.github.avrojoin.data.batch;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.math.BigInteger;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One value for each row, in arrays that loops read and fill directly.
 *
 * <ul>
 *   <li>Whole numbers, dates, times, booleans, the indexes of enums and the raw bits of floats and
 *       doubles are {@link #longs}.
 *   <li>Text, bytes, fixed values and big decimals are their content, a range of {@link #bytes}.
 *   <li>A record, array, map or union of several types is its encoding, also such a range.
 *   <li>A decimal is its unscaled value: longs, unless one in the vector is too large. Then all are
 *       two's complement bytes.
 * </ul>
 *
 * <p>A null's long is 0 and its range is empty.
 */
public final class Flat implements Vector {
  /** So many bytes follow every range in its array, so that a loop can move whole words. */
  public static final int SPARE_BYTES = 2 * Long.BYTES;

  private static final byte[] NO_BYTES = new byte[SPARE_BYTES];

  public long[] longs = {};
  public byte[] bytes = NO_BYTES;
  public int[] starts = {};
  public int[] ends = {};
  public boolean[] nulls = {};

  /** Whoever sets one of the {@link #nulls} sets this too. */
  public boolean hasNulls;

  private boolean inLongs;
  private int size;
  private final ByteBuilder storage = new ByteBuilder(0);

  /** Whether the values of a type are longs, as far as they fit. */
  public static boolean holdsLongs(Schema type) {
    return switch (Kind.of(Types.valueType(type))) {
      case NULL,
          BOOLEAN,
          INT,
          LONG,
          FLOAT,
          DOUBLE,
          ENUM,
          DECIMAL,
          DATE,
          TIME,
          TIMESTAMP,
          LOCAL_TIMESTAMP ->
          true;
      case STRING,
          BYTES,
          FIXED,
          BIG_DECIMAL,
          UUID_TEXT,
          UUID_FIXED,
          DURATION,
          RECORD,
          ARRAY,
          MAP,
          UNION ->
          false;
    };
  }

  /** Makes it ready for so many values, each of which must then be set. */
  public Flat reset(int rows, boolean asLongs) {
    if (nulls.length < rows) {
      nulls = new boolean[rows];
    } else if (hasNulls) {
      Arrays.fill(nulls, 0, size, false);
    }
    hasNulls = false;
    size = rows;
    inLongs = asLongs;
    if (!asLongs) {
      prepareRanges();
    } else if (longs.length < rows) {
      longs = new long[nulls.length];
    }
    return this;
  }

  private void prepareRanges() {
    if (starts.length < size) {
      starts = new int[nulls.length];
      ends = new int[nulls.length];
    }
    storage.clear();
    bytes = NO_BYTES;
  }

  /** Drops the rows after the first few. */
  public void truncate(int rows) {
    Arrays.fill(nulls, rows, size, false);
    size = rows;
  }

  @Override
  public int size() {
    return size;
  }

  public boolean inLongs() {
    return inLongs;
  }

  @Override
  public Flat flat() {
    return this;
  }

  /** Points {@code value} at a row's range. */
  public ByteSlice get(int row, ByteSlice value) {
    return value.set(bytes, starts[row], ends[row]);
  }

  /** The unscaled value of a decimal, however it is held. */
  public BigInteger unscaled(int row) {
    return inLongs ? BigInteger.valueOf(longs[row]) : get(row, new ByteSlice()).asBigInteger();
  }

  public void setNull(int row) {
    nulls[row] = true;
    hasNulls = true;
    if (inLongs) {
      longs[row] = 0;
    } else {
      starts[row] = 0;
      ends[row] = 0;
    }
  }

  /**
   * Starts a row's value in the vector's own bytes, to which the caller appends it before it calls
   * {@link #end}.
   */
  public ByteBuilder start(int row) {
    starts[row] = storage.length();
    return storage;
  }

  public void end(int row) {
    ends[row] = storage.length();
    byte[] own = storage.reserve(SPARE_BYTES);
    if (bytes != own) {
      bytes = own;
    }
  }

  /** Makes room for so many bytes of its own, for a loop that fills them and sets all ranges. */
  public byte[] ownBytes(int capacity) {
    bytes = storage.reserve(Math.addExact(capacity, SPARE_BYTES));
    return bytes;
  }

  /** Copies a value into the vector's own bytes. */
  public void setBytes(int row, ByteSlice value) {
    value.copyTo(start(row));
    end(row);
  }

  public void setUnscaled(int row, long value) {
    if (inLongs) {
      longs[row] = value;
    } else {
      start(row).addBigEndian(value, Decimals.sizeOf(value));
      end(row);
    }
  }

  /** Sets a decimal, and turns all to bytes if it is the first that a long cannot hold. */
  public void setUnscaled(int row, BigInteger value) {
    if (value.bitLength() < Long.SIZE) {
      setUnscaled(row, value.longValue());
      return;
    }
    if (inLongs) {
      widen();
    }
    start(row).add(value.toByteArray());
    end(row);
  }

  private void widen() {
    inLongs = false;
    prepareRanges();
    for (int row = 0; row < size; row++) {
      if (nulls[row]) {
        setNull(row);
      } else {
        setUnscaled(row, longs[row]);
      }
    }
  }

  /** Sets a row to a copy of a value of another vector of its type. */
  public void copy(int row, Flat from, int fromRow) {
    if (from.nulls[fromRow]) {
      setNull(row);
    } else if (from.inLongs) {
      setUnscaled(row, from.longs[fromRow]);
    } else if (inLongs) {
      setUnscaled(row, from.unscaled(fromRow));
    } else {
      start(row).add(from.bytes, from.starts[fromRow], from.ends[fromRow]);
      end(row);
    }
  }

  /** The size of its largest value. */
  public int longest() {
    int longest = Long.BYTES;
    for (int row = inLongs ? size : 0; row < size; row++) {
      longest = Math.max(longest, ends[row] - starts[row]);
    }
    return longest;
  }

  @Override
  public Flat select(Selection rows, @Nullable Vector reuse) {
    Flat into = reuse instanceof Flat earlier ? earlier : new Flat();
    return rows.hasAbsent()
        ? into.gatherOrNull(this, rows.positions(), rows.size())
        : into.gather(this, rows.positions(), rows.size());
  }

  /** Takes on the values at some positions of another vector, whose bytes it shares. */
  public Flat gather(Flat from, int[] positions, int count) {
    return gather(from, positions, count, from.hasNulls);
  }

  Flat gather(Flat from, int[] positions, int count, boolean mayHaveNulls) {
    reset(count, from.inLongs);
    if (inLongs) {
      gatherLongs(from.longs, positions, count, longs);
    } else {
      bytes = from.bytes;
      gatherInts(from.starts, positions, count, starts);
      gatherInts(from.ends, positions, count, ends);
    }
    hasNulls = mayHaveNulls && gatherNulls(from.nulls, positions, count, nulls);
    return this;
  }

  private static void gatherLongs(long[] from, int[] positions, int count, long[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = from[positions[i]];
    }
  }

  static void gatherInts(int[] from, int[] positions, int count, int[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = from[positions[i]];
    }
  }

  private static boolean gatherNulls(boolean[] from, int[] positions, int count, boolean[] to) {
    boolean any = false;
    for (int i = 0; i < count; i++) {
      to[i] = from[positions[i]];
      any |= to[i];
    }
    return any;
  }

  private Flat gatherOrNull(Flat from, int[] positions, int count) {
    reset(count, from.inLongs);
    bytes = from.bytes;
    hasNulls = true;
    if (from.size == 0) {
      for (int i = 0; i < count; i++) {
        setNull(i);
      }
      return this;
    }
    if (inLongs) {
      gatherOrZero(from.longs, positions, count, longs);
    } else {
      gatherOrZero(from.starts, positions, count, starts);
      gatherOrZero(from.ends, positions, count, ends);
    }
    gatherOrTrue(from.nulls, positions, count, nulls);
    return this;
  }

  private static void gatherOrZero(long[] from, int[] positions, int count, long[] to) {
    for (int i = 0; i < count; i++) {
      int present = ~positions[i] >> 31;
      to[i] = from[positions[i] & present] & present;
    }
  }

  private static void gatherOrZero(int[] from, int[] positions, int count, int[] to) {
    for (int i = 0; i < count; i++) {
      int present = ~positions[i] >> 31;
      to[i] = from[positions[i] & present] & present;
    }
  }

  private static void gatherOrTrue(boolean[] from, int[] positions, int count, boolean[] to) {
    for (int i = 0; i < count; i++) {
      to[i] = positions[i] < 0 || from[positions[i]];
    }
  }
}
