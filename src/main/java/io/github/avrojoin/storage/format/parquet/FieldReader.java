package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import java.io.IOException;
import java.util.stream.IntStream;

/** Reads one field of a row group, for a batch of rows at a time. */
interface FieldReader {
  /** How many rows the next batch may have at most; at least one. */
  int available() throws IOException;

  /** The field of the next rows, valid until the next call of either method. */
  FieldValues take(int rows) throws IOException;

  /** The reader of a field that has several columns, or several entries for a row. */
  static FieldReader assembling(Assembler assembler) {
    ByteBuilder bytes = new ByteBuilder(0);
    FieldValues values = new FieldValues();
    return new FieldReader() {
      private int rowsThatFit = 1;

      @Override
      public int available() {
        return rowsThatFit;
      }

      @Override
      public FieldValues take(int rows) throws IOException {
        if (values.places.length < rows) {
          values.places = IntStream.range(0, rows).toArray();
          values.starts = new int[rows + 1];
        }
        bytes.clear();
        for (int row = 0; row < rows; row++) {
          assembler.read(bytes);
          values.starts[row + 1] = bytes.length();
        }
        values.bytes = bytes.reserve(FieldValues.SPARE_BYTES);
        // Values of any size may come, so batches grow only while those are small.
        rowsThatFit =
            (int)
                Math.max(
                    1,
                    Math.min(
                        2L * rows, (long) ParquetReader.BATCH_BYTES * rows / (bytes.length() + 1)));
        return values;
      }
    };
  }
}
