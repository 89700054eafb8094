package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Vector;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;

/** A field that is one column, with one entry for each row. */
record FlatReader(ColumnReader column, boolean nullable) implements FieldReader {
  @Override
  public void start(FSDataInputStream file, long fileLength, ParquetFile.Group group) {
    ColumnMetaData chunk = group.chunk(column.leaf());
    if (chunk.getNum_values() != group.rows()) {
      throw ColumnReader.misfit(chunk.getNum_values() > group.rows());
    }
    column.start(file, fileLength, chunk);
  }

  @Override
  public int available(int most) throws IOException {
    return column.available(most);
  }

  @Override
  public long weight() throws IOException {
    return column.weight();
  }

  @Override
  public Vector read(int rows) throws IOException {
    Vector values = column.read(rows);
    if (!nullable && column.hadNulls(rows)) {
      throw column.impossibleNull();
    }
    return values;
  }

  @Override
  public void pass(int rows) {
    column.pass(rows);
  }

  @Override
  public void close() throws IOException {
    column.close();
  }
}
