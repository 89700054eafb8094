package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FieldRepetitionType;

/** Goes through one column of a nested field, entry by entry. */
final class LeafCursor implements Assembler {
  final ColumnReader column;
  private final FieldCodec codec;
  private final boolean nullable;
  private final int greatest;
  private Flat values = new Flat();
  private boolean hasNulls;
  private int count;
  private int at;

  /** {@code type} may be a union with null, if the leaf itself is optional. */
  LeafCursor(ColumnReader column, Schema type) {
    this.column = column;
    codec = new FieldCodec(type);
    nullable =
        type.isNullable()
            && column.leaf().type().getRepetition_type() == FieldRepetitionType.OPTIONAL;
    greatest = column.leaf().definition();
  }

  void start(FSDataInputStream file, long fileLength, ColumnMetaData chunk) {
    column.start(file, fileLength, chunk);
    count = 0;
    at = 0;
  }

  boolean isExhausted() {
    return at == count && column.isExhausted();
  }

  private void refill() throws IOException {
    count = column.available(Batch.MOST_ROWS);
    at = 0;
    values = column.read(count).flat();
    hasNulls = column.hadNulls(count);
  }

  int definition() throws IOException {
    if (at == count) {
      refill();
    }
    return hasNulls ? column.definitions()[at] : greatest;
  }

  /** At the end of the row group it is 0, as before a new row. */
  int repetition() throws IOException {
    if (at == count) {
      if (column.isExhausted()) {
        return 0;
      }
      refill();
    }
    return column.repetitions()[at];
  }

  /** Passes over one entry. */
  void skip() throws IOException {
    if (at == count) {
      refill();
    }
    at++;
  }

  void skipRows(long rows) throws IOException {
    for (long row = 0; row < rows; row++) {
      do {
        skip();
      } while (repetition() > 0);
    }
  }

  @Override
  public void read(ByteBuilder out) throws IOException {
    int level = definition();
    if (level < greatest && !(nullable && level == greatest - 1)) {
      throw column.impossibleNull();
    }
    codec.encode(values, at++, out);
  }
}
