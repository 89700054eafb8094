package io.github.avrojoin.storage.format.parquet;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.storage.format.BatchWriter;
import io.github.avrojoin.storage.format.CombinedFile;
import io.github.avrojoin.storage.format.FilePart;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Writes batches to a file, and holds one row group in memory. */
final class ParquetWriter implements BatchWriter {
  /**
   * A thread writes part after part, and the buffers of one serve the next unless the collector
   * takes them.
   */
  private static final ThreadLocal<WeakReference<@Nullable RowGroupWriter>> IDLE =
      ThreadLocal.withInitial(() -> new WeakReference<>(null));

  private final OutputStream out;
  private final OutputLayout layout;
  private final long memory;
  private final List<RowGroup> groups = new ArrayList<>();

  /** Null once the file is closed, or a failure has left the columns uneven. */
  private @Nullable RowGroupWriter group;

  private long offset = Footer.MAGIC.length;
  private long rows;
  private @Nullable CopyRun run;

  /** For a source that closes in the middle of a run. */
  private final Closeable sourceEnd = this::leaveRun;

  ParquetWriter(OutputStream out, WriteSpec spec) throws IOException {
    this.out = out;
    layout = OutputLayout.of(spec);
    memory = spec.memory();
    WriteLimits limits = WriteLimits.of(spec.memory(), layout.columns);

    RowGroupWriter idle = IDLE.get().get();
    IDLE.remove();
    group = idle != null && idle.serves(layout, limits) ? idle : new RowGroupWriter(layout, limits);
    out.write(Footer.MAGIC);
  }

  @Override
  public void accept(Batch batch) throws IOException {
    RowGroupWriter current = requireNonNull(group);
    group = null;
    if (batch.size() > 0) {
      add(batch, current);
    }
    rows += batch.size();
    group = current;
  }

  private void add(Batch batch, RowGroupWriter current) throws IOException {
    if (run != null && !run.goesOnWith(batch)) {
      breakRun(current);
    }
    CopyRun copying = run != null ? run : CopyRun.startingWith(batch, layout, memory);
    if (copying == null) {
      encode(batch, current);
      return;
    }
    if (run == null) {
      finish(current);
      run = copying;
      copying.source.borrowers().add(sourceEnd);
    }
    copying.add(batch, current);
    if (copying.isComplete()) {
      endRun(copying);
      current.count(copying.length());
      finish(current, copying.chunks);
    } else if (current.isFull()) {
      breakRun(current);
    }
  }

  private void encode(Batch batch, RowGroupWriter current) throws IOException {
    current.add(batch);
    if (current.isFull()) {
      finish(current);
    }
  }

  private void endRun(CopyRun ended) {
    ended.source.borrowers().remove(sourceEnd);
    run = null;
  }

  private void breakRun(RowGroupWriter current) throws IOException {
    CopyRun broken = run;
    if (broken != null) {
      endRun(broken);
      broken.readAgain(batch -> encode(batch, current), current);
      if (current.isFull()) {
        finish(current);
      }
    }
  }

  private void leaveRun() throws IOException {
    RowGroupWriter current = group;
    if (current != null) {
      group = null;
      breakRun(current);
      group = current;
    }
  }

  private void finish(RowGroupWriter current) throws IOException {
    finish(current, Map.of());
  }

  private void finish(RowGroupWriter current, Map<Integer, ChunkCopy> copies) throws IOException {
    if (current.rows() > 0) {
      RowGroup written = current.finish(out, offset, copies);
      groups.add(written);
      offset += written.getTotal_compressed_size();
    }
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public void close() throws IOException {
    RowGroupWriter last = group;
    group = null;
    try (out) {
      if (last != null) {
        breakRun(last);
        finish(last);
        Footer.write(layout.template, groups, out);
        IDLE.set(new WeakReference<>(last));
      }
    }
  }

  /** Copies the row groups of files that this class wrote, and gives them one footer. */
  static void combine(WriteSpec spec, CombinedFile target) throws IOException {
    Template template = OutputLayout.of(spec).template;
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
    Footer.write(template, all, out);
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
