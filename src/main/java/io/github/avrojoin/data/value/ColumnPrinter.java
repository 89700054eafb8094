package io.github.avrojoin.data.value;

import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Prints a vector as a vector of text, as {@link Printers} prints each value. Nulls stay nulls. For
 * one thread.
 */
public final class ColumnPrinter {
  private final Schema value;
  private final Kind kind;
  private final boolean decimalComma;
  private final FieldCodec codec;
  private final boolean isUnion;
  private final Printer[] branches;
  private final boolean[] isNumber;
  private final ByteBuilder encoded = new ByteBuilder(32);
  private final ByteSlice in = new ByteSlice();

  public ColumnPrinter(Schema type, boolean decimalComma) {
    this.decimalComma = decimalComma;
    value = Types.valueType(type);
    kind = Kind.of(value);
    codec = new FieldCodec(type);
    isUnion = type.isUnion();
    List<Schema> types = Types.branches(type);
    branches = new Printer[types.size()];
    isNumber = new boolean[types.size()];
    for (int i = 0; i < branches.length; i++) {
      branches[i] = Printers.of(types.get(i));
      isNumber[i] = Kind.of(types.get(i)).isNumber();
    }
  }

  /** The text of each value: the vector itself if that is text, and else {@code into}. */
  public Flat print(Flat values, Flat into) {
    int rows = values.size();
    if (kind == Kind.STRING || kind == Kind.UUID_TEXT) {
      return values;
    }
    into.reset(rows, false);
    if (rows == 0) {
      return into;
    }
    System.arraycopy(values.nulls, 0, into.nulls, 0, rows);
    into.hasNulls = values.hasNulls;
    ByteBuilder out = into.start(0);
    if (kind == Kind.INT || kind == Kind.LONG || (kind == Kind.DECIMAL && values.inLongs())) {
      printNumbers(values, kind == Kind.DECIMAL ? Types.scale(value) : 0, out, into.ends);
      useComma(out, 0);
    } else if (kind == Kind.DATE) {
      printDates(values, out, into.ends);
    } else if (kind == Kind.TIME || kind == Kind.TIMESTAMP || kind == Kind.LOCAL_TIMESTAMP) {
      printTimes(values, kind, Types.secondDigits(value), out, into.ends);
    } else {
      printEach(values, out, into.ends);
    }
    System.arraycopy(into.ends, 0, into.starts, 1, rows - 1);
    into.end(rows - 1);
    return into;
  }

  private static void printNumbers(Flat values, int scale, ByteBuilder out, int[] ends) {
    long[] longs = values.longs;
    boolean[] nulls = values.nulls;
    for (int row = 0, rows = values.size(); row < rows; row++) {
      if (!nulls[row]) {
        Printers.addDecimal(longs[row], scale, out);
      }
      ends[row] = out.length();
    }
  }

  private static void printDates(Flat values, ByteBuilder out, int[] ends) {
    long[] longs = values.longs;
    boolean[] nulls = values.nulls;
    for (int row = 0, rows = values.size(); row < rows; row++) {
      if (!nulls[row]) {
        IsoTimes.addDate(longs[row], out);
      }
      ends[row] = out.length();
    }
  }

  private static void printTimes(Flat values, Kind kind, int digits, ByteBuilder out, int[] ends) {
    long[] longs = values.longs;
    boolean[] nulls = values.nulls;
    for (int row = 0, rows = values.size(); row < rows; row++) {
      if (!nulls[row]) {
        IsoTimes.addTime(kind, longs[row], digits, out);
      }
      ends[row] = out.length();
    }
  }

  private void printEach(Flat values, ByteBuilder out, int[] ends) {
    for (int row = 0; row < values.size(); row++) {
      if (!values.nulls[row]) {
        encoded.clear();
        codec.encode(values, row, encoded);
        in.set(encoded);
        int branch = isUnion ? in.takeInt() : 0;
        int start = out.length();
        branches[branch].print(in, out);
        if (isNumber[branch]) {
          useComma(out, start);
        }
      }
      ends[row] = out.length();
    }
  }

  private void useComma(ByteBuilder numbers, int from) {
    byte[] text = numbers.array();
    for (int at = from; decimalComma && at < numbers.length(); at++) {
      if (text[at] == '.') {
        text[at] = ',';
      }
    }
  }
}
