package io.github.avrojoin.data.batch;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.FieldSkipper;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.data.row.Types;
import java.util.Arrays;
import org.apache.avro.Schema;

/**
 * Turns the values of one type from Avro's encoding into a {@link Flat}, and back. For one thread.
 */
public final class FieldCodec {
  private static final int NO_BRANCH = -1;

  /** A branch and the longest varint. */
  private static final int MOST_NUMBER_BYTES = 11;

  private enum Form {
    VARINT,
    LITTLE_ENDIAN,
    SIZED,
    FIXED,
    DECIMAL,
    ENCODED
  }

  private final Form form;

  /** The size of each value; 0 for a decimal that has its own. */
  private final int width;

  /** The index before a value, unless there is none or it is part of the value. */
  private final int valueBranch;

  private final int nullBranch;
  private final FieldSkipper skipper;
  private final ByteSlice in = new ByteSlice();
  private final ByteSlice digits = new ByteSlice();

  public FieldCodec(Schema type) {
    Schema value = Types.valueType(type);
    skipper = FieldSkipper.of(type);
    nullBranch =
        type.isNullable()
            ? Types.branches(type).stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL)
            : NO_BRANCH;
    valueBranch = type.isUnion() && !value.isUnion() ? type.getTypes().indexOf(value) : NO_BRANCH;
    form =
        Kind.of(value) == Kind.DECIMAL
            ? Form.DECIMAL
            : switch (value.getType()) {
              case INT, LONG, ENUM -> Form.VARINT;
              case NULL, BOOLEAN, FLOAT, DOUBLE -> Form.LITTLE_ENDIAN;
              case STRING, BYTES -> Form.SIZED;
              case FIXED -> Form.FIXED;
              case RECORD, ARRAY, MAP, UNION -> Form.ENCODED;
            };
    width =
        switch (value.getType()) {
          case BOOLEAN -> 1;
          case FLOAT -> Float.BYTES;
          case DOUBLE -> Double.BYTES;
          case FIXED -> value.getFixedSize();
          default -> 0;
        };
  }

  /** Finds where the values that start at some places end. */
  void skip(byte[] bytes, int[] starts, int count, int[] ends) {
    for (int i = 0; i < count; i++) {
      ends[i] = skipper.skip(bytes, starts[i], 0);
    }
  }

  /**
   * Decodes the values that start at some places, and notes where they end. The vector shares the
   * bytes, which have some to spare.
   */
  public void decode(byte[] bytes, int[] starts, int count, Flat into, int[] ends) {
    into.reset(count, form == Form.VARINT || form == Form.LITTLE_ENDIAN || form == Form.DECIMAL);
    into.bytes = bytes;
    if (valueBranch == NO_BRANCH) {
      System.arraycopy(starts, 0, ends, 0, count);
    } else {
      decodeBranches(bytes, starts, count, into, ends);
    }
    switch (form) {
      case VARINT -> decodeVarints(bytes, ends, count, into);
      case LITTLE_ENDIAN -> decodeLittleEndian(bytes, ends, count, into);
      case SIZED -> decodeSized(bytes, ends, count, into);
      case DECIMAL -> decodeDecimals(bytes, ends, count, into);
      case FIXED, ENCODED -> decodeWhole(bytes, starts, ends, count, into);
    }
  }

  /** With one type beside null, an index is one byte. */
  private void decodeBranches(byte[] bytes, int[] starts, int count, Flat into, int[] places) {
    boolean[] nulls = into.nulls;
    int nullByte = 2 * nullBranch;
    boolean any = false;
    for (int i = 0; i < count; i++) {
      nulls[i] = bytes[starts[i]] == nullByte;
      any |= nulls[i];
      places[i] = starts[i] + 1;
    }
    into.hasNulls = any;
  }

  private static void decodeVarints(byte[] bytes, int[] places, int count, Flat into) {
    long[] values = into.longs;
    boolean[] nulls = into.nulls;
    for (int i = 0; i < count; i++) {
      long word = PackedBytes.get(bytes, places[i]);
      long last = ~word & PackedBytes.HIGH_BITS;
      if (nulls[i]) {
        values[i] = 0;
      } else if (last != 0) {
        long bits = PackedBytes.squeeze(word & (last ^ (last - 1)));
        values[i] = (bits >>> 1) ^ -(bits & 1);
        places[i] += (Long.numberOfTrailingZeros(last) + 1) >>> 3;
      } else {
        ByteSlice longer = new ByteSlice().set(bytes, places[i], bytes.length);
        values[i] = longer.takeLong();
        places[i] = longer.from;
      }
    }
  }

  private void decodeLittleEndian(byte[] bytes, int[] places, int count, Flat into) {
    long mask = width == Long.BYTES ? -1 : (1L << (Byte.SIZE * width)) - 1;
    for (int i = 0; i < count; i++) {
      if (into.nulls[i] || width == 0) {
        into.setNull(i);
      } else {
        long bits = PackedBytes.get(bytes, places[i]) & mask;
        into.longs[i] = width == 1 ? Long.signum(bits) : bits;
        places[i] += width;
      }
    }
  }

  private void decodeSized(byte[] bytes, int[] places, int count, Flat into) {
    int[] starts = into.starts;
    int[] ends = into.ends;
    boolean[] nulls = into.nulls;
    for (int i = 0; i < count; i++) {
      int at = places[i];
      int length = 0;
      if (!nulls[i]) {
        length = bytes[at++] >> 1;
        if (length < 0) {
          length = in.set(bytes, at - 1, bytes.length).takeInt();
          at = in.from;
        }
      }
      starts[i] = at;
      ends[i] = at + length;
      places[i] = at + length;
    }
  }

  private void decodeDecimals(byte[] bytes, int[] places, int count, Flat into) {
    ByteSlice rest = in.set(bytes, 0, bytes.length);
    for (int i = 0; i < count; i++) {
      if (into.nulls[i]) {
        into.setNull(i);
        continue;
      }
      int size = width == 0 ? bytes[places[i]] >> 1 : 0;
      if (size > 0 && size <= Long.BYTES && into.inLongs()) {
        into.longs[i] =
            Long.reverseBytes(PackedBytes.get(bytes, places[i] + 1))
                >> (Long.SIZE - Byte.SIZE * size);
        places[i] += 1 + size;
        continue;
      }
      rest.from = places[i];
      rest.take(width == 0 ? rest.takeInt() : width, digits);
      places[i] = rest.from;
      Decimals.dropPadding(digits);
      if (digits.length() <= Long.BYTES) {
        into.setUnscaled(i, digits.asBigEndian());
      } else {
        into.setUnscaled(i, digits.asBigInteger());
      }
    }
  }

  private void decodeWhole(byte[] bytes, int[] starts, int[] places, int count, Flat into) {
    boolean hasOwnIndex = valueBranch == NO_BRANCH && nullBranch != NO_BRANCH;
    for (int i = 0; i < count; i++) {
      into.starts[i] = places[i];
      places[i] = skipper.skip(bytes, starts[i], 0);
      into.ends[i] = places[i];
      if (hasOwnIndex && in.set(bytes, starts[i], places[i]).takeInt() == nullBranch) {
        into.setNull(i);
      }
    }
  }

  /** Appends the encoding of one value. */
  public void encode(Flat values, int row, ByteBuilder out) {
    if (values.nulls[row]) {
      encodeNull(out);
      return;
    }
    if (valueBranch != NO_BRANCH) {
      out.add(2 * valueBranch);
    }
    switch (form) {
      case VARINT -> out.addLong(values.longs[row]);
      case LITTLE_ENDIAN -> out.addLittleEndian(values.longs[row], width);
      case SIZED -> values.get(row, in).copySizedTo(out);
      case FIXED, ENCODED -> out.add(values.bytes, values.starts[row], values.ends[row]);
      case DECIMAL -> {
        if (values.inLongs()) {
          Decimals.add(values.longs[row], width, out);
        } else {
          Decimals.add(values.unscaled(row), width, out);
        }
      }
    }
  }

  private void encodeNull(ByteBuilder out) {
    if (nullBranch == NO_BRANCH) {
      throw new MalformedRowException("a column has a null where none can be");
    }
    if (valueBranch != NO_BRANCH || form == Form.ENCODED) {
      out.addLong(nullBranch);
    }
  }

  /** Fills a vector of bytes with the encoding of each value. */
  public Flat encode(Flat values, Flat into) {
    return encode(new FieldCodec[] {this}, new Flat[] {values}, 0, 1, into);
  }

  /**
   * Fills a vector of bytes with the encodings of neighbouring columns. Each row gets room for the
   * most that it can take, so that one column after another is written straight into its place.
   */
  static Flat encode(FieldCodec[] codecs, Flat[] columns, int from, int to, Flat into) {
    int count = columns[from].size();
    into.reset(count, false);
    int[] places = into.ends;
    int fixedRoom = Flat.SPARE_BYTES;
    Arrays.fill(places, 0, count, 0);
    for (int i = from; i < to; i++) {
      fixedRoom += MOST_NUMBER_BYTES + codecs[i].width;
      if (!columns[i].inLongs()) {
        addLengths(columns[i], places);
      }
    }
    byte[] bytes = into.ownBytes(Math.toIntExact(layOut(fixedRoom, count, into.starts, places)));
    for (int i = from; i < to; i++) {
      codecs[i].append(columns[i], bytes, places);
    }
    return into;
  }

  private static void addLengths(Flat values, int[] sizes) {
    int[] starts = values.starts;
    int[] ends = values.ends;
    for (int i = 0, count = values.size(); i < count; i++) {
      sizes[i] += ends[i] - starts[i];
    }
  }

  /** Turns the rows' sizes into their starts, and gives the size of all. */
  private static long layOut(int fixedRoom, int count, int[] starts, int[] sizes) {
    long at = 0;
    for (int i = 0; i < count; i++) {
      starts[i] = (int) at;
      at += (long) fixedRoom + sizes[i];
      sizes[i] = starts[i];
    }
    return at;
  }

  /** Writes each value at its row's place, and moves that on. */
  private void append(Flat values, byte[] to, int[] places) {
    if (values.hasNulls && valueBranch == NO_BRANCH) {
      appendEach(values, to, places);
      return;
    }
    switch (form) {
      case VARINT -> appendVarints(values, to, places);
      case LITTLE_ENDIAN -> appendLittleEndian(values, to, places);
      case SIZED, FIXED, ENCODED -> appendRanges(values, to, places);
      case DECIMAL -> {
        if (width == 0 && values.inLongs()) {
          appendDecimals(values, to, places);
        } else {
          appendEach(values, to, places);
        }
      }
    }
  }

  private void appendEach(Flat values, byte[] to, int[] places) {
    ByteBuilder one = new ByteBuilder();
    for (int i = 0; i < values.size(); i++) {
      one.clear();
      encode(values, i, one);
      System.arraycopy(one.array(), 0, to, places[i], one.length());
      places[i] += one.length();
    }
  }

  private void appendVarints(Flat values, byte[] to, int[] places) {
    long[] numbers = values.longs;
    boolean[] nulls = values.nulls;
    for (int i = 0, count = values.size(); i < count; i++) {
      int at = appendBranch(nulls[i], to, places[i]);
      places[i] = nulls[i] ? at : PackedBytes.setLong(to, at, numbers[i]);
    }
  }

  private void appendLittleEndian(Flat values, byte[] to, int[] places) {
    long[] numbers = values.longs;
    boolean[] nulls = values.nulls;
    for (int i = 0, count = values.size(); i < count; i++) {
      int at = appendBranch(nulls[i], to, places[i]);
      PackedBytes.set(to, at, numbers[i]);
      places[i] = nulls[i] ? at : at + width;
    }
  }

  private void appendDecimals(Flat values, byte[] to, int[] places) {
    long[] numbers = values.longs;
    boolean[] nulls = values.nulls;
    for (int i = 0, count = values.size(); i < count; i++) {
      int at = appendBranch(nulls[i], to, places[i]);
      int size = Decimals.sizeOf(numbers[i]);
      to[at] = (byte) (2 * size);
      PackedBytes.set(to, at + 1, Long.reverseBytes(numbers[i] << (Long.SIZE - Byte.SIZE * size)));
      places[i] = nulls[i] ? at : at + 1 + size;
    }
  }

  /** Writes the index of a union's branch, if the type has one, and gives the place after it. */
  private int appendBranch(boolean isNull, byte[] to, int at) {
    to[at] = (byte) (2 * (isNull ? nullBranch : valueBranch));
    return valueBranch == NO_BRANCH ? at : at + 1;
  }

  private void appendRanges(Flat values, byte[] to, int[] places) {
    byte[] from = values.bytes;
    int[] starts = values.starts;
    int[] ends = values.ends;
    boolean[] nulls = values.nulls;
    boolean isSized = form == Form.SIZED;
    for (int i = 0, count = values.size(); i < count; i++) {
      int at = appendBranch(nulls[i], to, places[i]);
      int length = ends[i] - starts[i];
      places[i] =
          nulls[i]
              ? at
              : Pieces.copy(
                  from,
                  starts[i],
                  length,
                  to,
                  isSized ? PackedBytes.setLength(to, at, length) : at);
    }
  }
}
