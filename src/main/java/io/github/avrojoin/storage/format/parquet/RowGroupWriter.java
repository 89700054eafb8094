package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.Types;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/** Gathers the column chunks of one row group after another. */
final class RowGroupWriter {
  private static final int MOST_ROWS = 1 << 20;

  /** Hands the vectors of one field to its columns. */
  @FunctionalInterface
  interface FieldWriter {
    void add(Vector values) throws IOException;
  }

  private final OutputLayout layout;
  private final WriteLimits limits;
  private final PageStore store;
  private final ColumnWriter.Scratch scratch = new ColumnWriter.Scratch();
  private final List<FieldWriter> fields = new ArrayList<>();
  private final List<ColumnWriter> columns = new ArrayList<>();
  private long rows;

  RowGroupWriter(OutputLayout layout, WriteLimits limits) {
    this.layout = layout;
    this.limits = limits;
    store = new PageStore(layout.codec);
    for (Schema.Field field : layout.schema.getFields()) {
      Nesting part = layout.fields.parts().get(field.pos());
      if ((part instanceof Nesting.Maybe maybe ? maybe.value() : part)
          instanceof Nesting.Leaf leaf) {
        fields.add(addColumn(leaf, field.schema())::add);
      } else {
        fields.add(new NestedWriter(part, field.schema(), this::addColumn, scratch));
      }
    }
  }

  private ColumnWriter addColumn(Nesting.Leaf leaf, Schema type) {
    ColumnWriter column =
        new ColumnWriter(
            leaf,
            ValueEncoders.of(Types.valueType(type), leaf, layout.calendars),
            limits,
            store,
            scratch);
    columns.add(column);
    return column;
  }

  boolean serves(OutputLayout wanted, WriteLimits within) {
    return layout.equals(wanted) && limits.equals(within);
  }

  void add(Batch batch) throws IOException {
    for (int field = 0; field < fields.size() && batch.size() > 0; field++) {
      add(field, batch.column(field));
    }
    count(batch.size());
  }

  /** Adds to one field. The caller sees to the others, and has the rows counted. */
  void add(int field, Vector values) throws IOException {
    fields.get(field).add(values.decoded());
  }

  void count(long added) {
    rows += added;
  }

  long rows() {
    return rows;
  }

  boolean isFull() {
    return rows >= MOST_ROWS || store.heldBytes() >= limits.groupBytes();
  }

  /** Writes the row group, which will lie at this offset, and starts the next. */
  RowGroup finish(OutputStream out, long offset, Map<Integer, ChunkCopy> copies)
      throws IOException {
    List<ColumnChunk> chunks = new ArrayList<>();
    long stored = 0;
    long plain = 0;
    for (int column = 0; column < columns.size(); column++) {
      ChunkCopy copy = copies.get(column);
      ColumnMetaData chunk =
          copy != null
              ? copy.writeTo(out, offset + stored)
              : columns.get(column).finishChunk(out, offset + stored);
      chunks.add(new ColumnChunk(0).setMeta_data(chunk));
      stored += chunk.getTotal_compressed_size();
      plain += chunk.getTotal_uncompressed_size();
    }
    RowGroup group =
        new RowGroup(chunks, plain, rows).setFile_offset(offset).setTotal_compressed_size(stored);
    store.clear();
    rows = 0;
    return group;
  }
}
