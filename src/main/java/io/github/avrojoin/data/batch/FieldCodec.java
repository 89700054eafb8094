package io.github.avrojoin.data.batch;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.FieldSkipper;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.data.row.Types;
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
    int count = values.size();
    into.reset(count, false);
    boolean hasStrayNulls = values.hasNulls && nullBranch == NO_BRANCH;
    if (form == Form.SIZED && !hasStrayNulls) {
      return encodeSized(values, into);
    }
    if (form == Form.VARINT && !hasStrayNulls) {
      return encodeVarints(values, into);
    }
    if (form == Form.DECIMAL && width == 0 && values.inLongs() && !hasStrayNulls) {
      return encodeDecimals(values, into);
    }
    if (count > 0) {
      ByteBuilder out = into.start(0);
      for (int i = 0; i < count; i++) {
        into.starts[i] = out.length();
        encode(values, i, out);
        into.ends[i] = out.length();
      }
      into.end(count - 1);
    }
    return into;
  }

  private Flat encodeVarints(Flat values, Flat into) {
    int count = values.size();
    byte[] to = into.ownBytes(count * MOST_NUMBER_BYTES);
    int at = 0;
    for (int i = 0; i < count; i++) {
      into.starts[i] = at;
      at = encodeBranch(values.nulls[i], to, at);
      if (!values.nulls[i]) {
        at = PackedBytes.setLong(to, at, values.longs[i]);
      }
      into.ends[i] = at;
    }
    return into;
  }

  private Flat encodeDecimals(Flat values, Flat into) {
    int count = values.size();
    byte[] to = into.ownBytes(count * MOST_NUMBER_BYTES);
    int at = 0;
    for (int i = 0; i < count; i++) {
      into.starts[i] = at;
      at = encodeBranch(values.nulls[i], to, at);
      if (!values.nulls[i]) {
        int size = Decimals.sizeOf(values.longs[i]);
        to[at] = (byte) (2 * size);
        PackedBytes.set(
            to, at + 1, Long.reverseBytes(values.longs[i] << (Long.SIZE - Byte.SIZE * size)));
        at += 1 + size;
      }
      into.ends[i] = at;
    }
    return into;
  }

  /** Writes the index of a union's branch, if the type has one, and gives the place after it. */
  private int encodeBranch(boolean isNull, byte[] to, int at) {
    to[at] = (byte) (2 * (isNull ? nullBranch : valueBranch));
    return valueBranch == NO_BRANCH ? at : at + 1;
  }

  private Flat encodeSized(Flat values, Flat into) {
    int count = values.size();
    byte[] to = into.ownBytes(Math.toIntExact(Pieces.bytesOf(values) + 6L * count));
    int at = 0;
    for (int i = 0; i < count; i++) {
      into.starts[i] = at;
      at = encodeBranch(values.nulls[i], to, at);
      if (!values.nulls[i]) {
        int length = values.ends[i] - values.starts[i];
        at =
            Pieces.copy(
                values.bytes, values.starts[i], length, to, PackedBytes.setLength(to, at, length));
      }
      into.ends[i] = at;
    }
    return into;
  }
}
