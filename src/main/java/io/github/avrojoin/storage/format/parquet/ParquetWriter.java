package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.storage.format.CombinedFile;
import io.github.avrojoin.storage.format.FilePart;
import io.github.avrojoin.storage.format.RowWriter;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/** Writes encoded rows to a file, and holds one row group in memory. */
final class ParquetWriter implements RowWriter {
  private static final int PAGE_ROWS = 20_000;
  private static final int BATCH_ROWS = 1000;
  private static final int BATCH_BYTES = 128 << 10;
  private static final long MOST_PAGE_BYTES = 4 << 20;
  private static final long MOST_GROUP_BYTES = 32 << 20;
  private static final long LEAST_GROUP_BYTES = 64 << 10;

  private final OutputStream out;
  private final Template template;
  private final List<Shredder> fields = new ArrayList<>();

  /** Rows are taken apart in batches and column by column, in loops that each see one type. */
  private final ByteBuilder batch = new ByteBuilder();

  private final int[] places = new int[BATCH_ROWS];
  private int batchRows;
  private final List<ColumnWriter> columns;
  private final long groupLimit;
  private final long pageLimit;
  private final List<RowGroup> groups = new ArrayList<>();

  private long offset = Footer.MAGIC.length;
  private long rowsWritten;
  private long groupRows;
  private int pageRows;
  private long pageBytes;

  ParquetWriter(OutputStream out, WriteSpec spec) throws IOException {
    this.out = out;
    Schema schema = spec.schema();
    template = Template.of(spec);
    Shredders shredders =
        new Shredders(
            PageCodec.of(spec.codec()), ValueDecoders.Calendars.of(template.properties()));
    List<Nesting> parts = NestingParser.parse(template.elements()).parts();
    schema
        .getFields()
        .forEach(field -> fields.add(shredders.of(parts.get(field.pos()), field.schema())));
    columns = shredders.columns();
    groupLimit = Math.max(LEAST_GROUP_BYTES, Math.min(MOST_GROUP_BYTES, spec.memory() / 2));
    // A byte of a row can become twelve: a long and its level.
    pageLimit = Math.min(MOST_PAGE_BYTES, groupLimit / 12);
    out.write(Footer.MAGIC);
  }

  @Override
  public void accept(ByteSlice row) throws IOException {
    places[batchRows++] = batch.length();
    row.copyTo(batch);
    rowsWritten++;
    if (batchRows == BATCH_ROWS || batch.length() >= Math.min(BATCH_BYTES, pageLimit)) {
      finishBatch();
    }
  }

  private void finishBatch() throws IOException {
    byte[] rows = batch.reserve(2 * Long.BYTES);
    for (Shredder field : fields) {
      field.writeField(rows, places, batchRows);
    }
    for (ColumnWriter column : columns) {
      column.endBatch(rows);
    }
    groupRows += batchRows;
    pageRows += batchRows;
    pageBytes += batch.length();
    batchRows = 0;
    batch.clear();
    if (pageRows >= PAGE_ROWS || pageBytes >= pageLimit) {
      finishPages();
    }
  }

  private void finishPages() throws IOException {
    pageRows = 0;
    pageBytes = 0;
    long held = 0;
    for (ColumnWriter column : columns) {
      column.finishPage();
      held += column.heldBytes();
    }
    if (held >= groupLimit) {
      finishGroup();
    }
  }

  private void finishGroup() throws IOException {
    RowGroup group = new RowGroup(new ArrayList<>(), 0, groupRows).setFile_offset(offset);
    for (ColumnWriter column : columns) {
      ColumnChunk chunk = column.finishChunk(out, offset);
      offset += chunk.getMeta_data().getTotal_compressed_size();
      group.addToColumns(chunk);
      group.setTotal_byte_size(
          group.getTotal_byte_size() + chunk.getMeta_data().getTotal_uncompressed_size());
    }
    groups.add(group.setTotal_compressed_size(offset - group.getFile_offset()));
    groupRows = 0;
  }

  @Override
  public long rows() {
    return rowsWritten;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      finishBatch();
      if (groupRows > 0) {
        finishGroup();
      }
      Footer.write(template, groups, out);
    }
  }

  /** Copies the row groups of files that this class wrote, and gives them one footer. */
  static void combine(WriteSpec spec, CombinedFile target) throws IOException {
    OutputStream out = target.stream();
    out.write(Footer.MAGIC);
    List<RowGroup> all = new ArrayList<>();
    long shift = 0;
    while (target.hasNext()) {
      FilePart part = target.next();
      List<RowGroup> groups;
      try (FSDataInputStream in = part.open()) {
        groups = Footer.read("a part of the result", part.length(), in).getRow_groups();
      }
      long bytes = groups.stream().mapToLong(RowGroup::getTotal_compressed_size).sum();
      part.copyTo(out, Footer.MAGIC.length, Footer.MAGIC.length + bytes);
      for (RowGroup group : groups) {
        all.add(moved(group, shift));
      }
      shift += bytes;
    }
    Footer.write(Template.of(spec), all, out);
  }

  private static RowGroup moved(RowGroup group, long shift) {
    for (ColumnChunk column : group.getColumns()) {
      ColumnMetaData chunk = column.getMeta_data();
      chunk.setData_page_offset(chunk.getData_page_offset() + shift);
      if (chunk.isSetDictionary_page_offset()) {
        chunk.setDictionary_page_offset(chunk.getDictionary_page_offset() + shift);
      }
    }
    return group.setFile_offset(group.getFile_offset() + shift);
  }
}
