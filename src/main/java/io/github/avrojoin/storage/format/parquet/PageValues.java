package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.MalformedRowException;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * Reads the values of one page as they are stored: numbers as longs, of which those of four bytes
 * keep their sign, and all others as ranges.
 */
@FunctionalInterface
interface PageValues {
  /** Sets the first so many values of a vector, at least one. */
  void read(Flat into, int count) throws IOException;

  /** How many of the next values, from one up to so many, make a batch. */
  default int fitting(int count) throws IOException {
    return count;
  }

  static boolean areLongs(SchemaElement type) {
    return switch (type.getType()) {
      case BOOLEAN, INT32, INT64, FLOAT, DOUBLE -> true;
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> false;
    };
  }

  /** For a page of so many entries, whose levels have been taken. */
  static PageValues of(SchemaElement type, Encoding encoding, PageContent page, int entries)
      throws IOException {
    Type stored = type.getType();
    int width = PlainValues.width(type);
    if (encoding == Encoding.PLAIN) {
      return stored == Type.BOOLEAN
          ? PlainValues.bits(page.all())
          : width < 0 ? PlainValues.sized(page) : PlainValues.fixed(page, width);
    }
    if (encoding == Encoding.RLE && stored == Type.BOOLEAN) {
      return runs(new HybridDecoder(page.take(-1), 1));
    }
    if (encoding == Encoding.DELTA_BINARY_PACKED
        && (stored == Type.INT32 || stored == Type.INT64)) {
      DeltaDecoder deltas = new DeltaDecoder(page.all());
      return (into, count) -> {
        deltas.read(into.longs, count);
        keepSigns(into.longs, count, width);
      };
    }
    if ((encoding == Encoding.DELTA_BYTE_ARRAY || encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY)
        && !areLongs(type)) {
      return new DeltaBytes(page, entries, encoding == Encoding.DELTA_BYTE_ARRAY, width);
    }
    if (encoding == Encoding.BYTE_STREAM_SPLIT && width > 0 && stored != Type.BOOLEAN) {
      return new SplitStreams(page.all(), width);
    }
    throw new MalformedRowException(
        "a page has the encoding " + encoding + ", which is not for " + stored);
  }

  private static PageValues runs(HybridDecoder bits) {
    return (into, count) -> {
      int[] values = new int[count];
      bits.read(values, count);
      for (int i = 0; i < count; i++) {
        into.longs[i] = values[i] & 1;
      }
    };
  }

  static void keepSigns(long[] values, int count, int width) {
    if (width == Integer.BYTES) {
      for (int i = 0; i < count; i++) {
        values[i] = (int) values[i];
      }
    }
  }
}
