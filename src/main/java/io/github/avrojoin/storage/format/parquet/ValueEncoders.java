package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.EnumSymbols;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import java.math.BigInteger;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * Makes what turns a column's values into those that Parquet stores: longs for its booleans and
 * numbers of up to 64 bits, and ranges of bytes for the rest.
 */
final class ValueEncoders {
  /** Takes values of which none is null. */
  @FunctionalInterface
  interface Encoder {
    /** Gives the values themselves if they are stored as they are, and else fills {@code spare}. */
    Flat encode(Flat values, Flat spare);
  }

  /** Sets one row of the stored values, for the rarer types. */
  @FunctionalInterface
  interface ByValue {
    void encode(Flat values, int row, Flat stored);
  }

  private ValueEncoders() {}

  static Encoder of(Schema type, Nesting.Leaf leaf, ValueDecoders.Calendars calendars) {
    return ForeignEncoders.of(type, leaf, calendars)
        .map(foreign -> each(foreign, leaf.type()))
        .orElseGet(() -> of(type, leaf.type()));
  }

  private static Encoder each(ByValue value, SchemaElement stored) {
    boolean areLongs = PageValues.areLongs(stored);
    return (values, spare) -> {
      spare.reset(values.size(), areLongs);
      for (int row = 0; row < values.size(); row++) {
        value.encode(values, row, spare);
      }
      return spare;
    };
  }

  private static Encoder of(Schema type, SchemaElement stored) {
    return switch (Kind.of(type)) {
      case DECIMAL -> decimals(stored);
      case ENUM -> symbols(type);
      case BIG_DECIMAL -> {
        Printer printer = Printers.of(type);
        FieldCodec codec = new FieldCodec(type);
        ByteBuilder encoded = new ByteBuilder(0);
        yield each(
            (values, row, text) -> {
              encoded.clear();
              codec.encode(values, row, encoded);
              printer.print(encoded.slice(), text.start(row));
              text.end(row);
            },
            stored);
      }
      default -> (values, spare) -> values;
    };
  }

  private static Encoder symbols(Schema type) {
    List<String> names = EnumSymbols.of(type);
    Flat symbols = new Flat().reset(names.size(), false);
    for (int i = 0; i < names.size(); i++) {
      symbols.setBytes(i, ByteSlice.of(names.get(i)));
    }
    return (values, spare) -> {
      spare.reset(values.size(), false).bytes = symbols.bytes;
      for (int row = 0; row < values.size(); row++) {
        spare.starts[row] = symbols.starts[(int) values.longs[row]];
        spare.ends[row] = symbols.ends[(int) values.longs[row]];
      }
      return spare;
    };
  }

  private static Encoder decimals(SchemaElement stored) {
    int width = PlainValues.width(stored);
    boolean isFixed = stored.getType() == Type.FIXED_LEN_BYTE_ARRAY;
    Encoder large =
        each(
            (values, row, digits) -> {
              BigInteger value = values.unscaled(row);
              if (value.bitLength() >= Byte.SIZE * width) {
                throw tooManyDigits(stored);
              }
              if (isFixed) {
                Decimals.add(value, width, digits.start(row));
                digits.end(row);
              } else {
                digits.longs[row] = value.longValue();
              }
            },
            stored);
    return (values, spare) -> {
      if (!values.inLongs()) {
        return large.encode(values, spare);
      }
      if (width < Long.BYTES && !fit(values.longs, values.size(), width)) {
        throw tooManyDigits(stored);
      }
      return isFixed ? toBigEndian(values.longs, values.size(), width, spare) : values;
    };
  }

  private static MalformedRowException tooManyDigits(SchemaElement stored) {
    return new MalformedRowException(
        "a value of " + Display.quote(stored.getName()) + " has more digits than its type");
  }

  private static boolean fit(long[] values, int count, int width) {
    long magnitudes = 0;
    for (int i = 0; i < count; i++) {
      magnitudes |= values[i] ^ (values[i] >> (Long.SIZE - 1));
    }
    return Decimals.sizeOf(magnitudes) <= width;
  }

  private static Flat toBigEndian(long[] values, int count, int width, Flat into) {
    byte[] bytes = into.reset(count, false).ownBytes(Math.multiplyExact(count, width));
    int padding = Math.max(0, width - Long.BYTES);
    int unused = Byte.SIZE * Math.max(0, Long.BYTES - width);
    for (int i = 0; i < count; i++) {
      for (int at = 0; at < padding; at += Long.BYTES) {
        PackedBytes.set(bytes, i * width + at, values[i] >> (Long.SIZE - 1));
      }
      PackedBytes.set(bytes, i * width + padding, Long.reverseBytes(values[i] << unused));
    }
    PlainValues.setRanges(0, width, into, count);
    return into;
  }
}
