package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Types;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.jspecify.annotations.Nullable;

/**
 * A field that has several columns, or several entries for a row. Its values are put together in
 * Avro's encoding.
 */
final class NestedReader implements FieldReader {
  private final Assembler assembler;
  private final List<LeafCursor> leaves;
  private final byte @Nullable [] encodedNull;

  /** The index of a union's only type beside null, which a vector leaves out. */
  private final int indexBytes;

  private final Flat values = new Flat();
  private long rowsLeft;
  private long behind;
  private long expectedWeight;
  private long lastWeight;

  NestedReader(Nesting part, Schema type, Assemblers assemblers) {
    assembler = assemblers.of(part, type);
    leaves = assemblers.columns();
    encodedNull = type.isNullable() ? Types.encodedNull(type) : null;
    indexBytes = type.isUnion() && !Types.valueType(type).isUnion() ? 1 : 0;
  }

  @Override
  public void start(FSDataInputStream file, long fileLength, ParquetFile.Group group)
      throws IOException {
    rowsLeft = group.rows();
    behind = 0;
    double bytes = 0;
    for (LeafCursor leaf : leaves) {
      ColumnMetaData chunk = group.chunk(leaf.column.leaf());
      leaf.start(file, fileLength, chunk);
      leaf.column.available(1);
      bytes +=
          Math.max(
              (double) chunk.getTotal_uncompressed_size(),
              (double) leaf.column.weight() * chunk.getNum_values());
    }
    expectedWeight = (long) Math.min(Integer.MAX_VALUE, bytes / group.rows());
  }

  @Override
  public int available(int most) {
    return most;
  }

  @Override
  public long weight() {
    return Math.max(expectedWeight, lastWeight);
  }

  @Override
  public void pass(int rows) {
    behind += rows;
    rowsLeft -= rows;
  }

  @Override
  public Vector read(int rows) throws IOException {
    for (LeafCursor leaf : leaves) {
      leaf.skipRows(behind);
    }
    behind = 0;
    values.reset(rows, false);
    long bytes = 0;
    for (int row = 0; row < rows; row++) {
      ByteBuilder out = values.start(row);
      assembler.read(out);
      values.end(row);
      bytes = out.length();
      if (encodedNull != null
          && Arrays.equals(
              values.bytes,
              values.starts[row],
              values.ends[row],
              encodedNull,
              0,
              encodedNull.length)) {
        values.setNull(row);
      } else {
        values.starts[row] += indexBytes;
      }
    }
    lastWeight = bytes / rows;
    rowsLeft -= rows;
    if (rowsLeft == 0 && !leaves.stream().allMatch(LeafCursor::isExhausted)) {
      throw ColumnReader.misfit(true);
    }
    return values;
  }

  @Override
  public void close() throws IOException {
    for (LeafCursor leaf : leaves) {
      leaf.column.close();
    }
  }
}
