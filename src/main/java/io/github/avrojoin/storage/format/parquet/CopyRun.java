package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.batch.Span;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a source's row group, which a writer has been given in order and with some
 * fields unchanged. If all its rows come so, the chunks of those fields are copied. Until then they
 * are only counted, and if the run breaks they are read again.
 */
final class CopyRun {
  /** Smaller row groups are merged, since they slow readers down. */
  private static final long LEAST_ROWS = 50_000;

  private static final long LEAST_BYTES = 8 << 20;
  final GroupRows source;

  /** By the places of the output's columns. */
  final Map<Integer, ChunkCopy> chunks = new HashMap<>();

  private final ParquetFile.Group group;

  /** For each field of the output that is to be copied, the source's field. */
  private final Map<Integer, Integer> copied = new LinkedHashMap<>();

  private final int width;
  private long length;

  private CopyRun(GroupRows source, int width) {
    this.source = source;
    this.width = width;
    group = source.group();
  }

  /** Null unless a run that is worth copying starts with this batch. */
  static @Nullable CopyRun startingWith(Batch batch, OutputLayout layout, long memory) {
    for (int field = 0; field < layout.fields.parts().size(); field++) {
      if (batch.column(field) instanceof Span span
          && span.source() instanceof GroupRows source
          && source.firstRow() == 0
          && placeOf(span, source) == 0) {
        CopyRun run = new CopyRun(source, layout.fields.parts().size());
        return run.choose(batch, layout, memory) ? run : null;
      }
    }
    return null;
  }

  /** Chooses the fields to copy, and says whether that is to be done. */
  private boolean choose(Batch batch, OutputLayout layout, long memory) {
    if (group.rows() < LEAST_ROWS && group.bytes() < LEAST_BYTES) {
      return false;
    }
    for (int field = 0; field < width; field++) {
      Nesting part = layout.fields.parts().get(field);
      if (batch.column(field) instanceof Span span
          && span.source().equals(source)
          && placeOf(span, source) == 0
          && ChunkCopy.fits(source, span.field(), part, layout.calendars)) {
        List<Nesting.Leaf> from = source.part(span.field()).leaves();
        List<Nesting.Leaf> to = part.leaves();
        if (from.stream()
            .allMatch(
                leaf ->
                    group.chunk(leaf).getCodec() == layout.codec
                        && (leaf.repetition() > 0
                            || group.chunk(leaf).getNum_values() == group.rows()))) {
          copied.put(field, span.field());
          for (int i = 0; i < from.size(); i++) {
            chunks.put(to.get(i).column(), new ChunkCopy(source, from.get(i), to.get(i)));
          }
        }
      }
    }
    // Beside other fields, the rows of a broken run must all go into one row group, which is held
    // in memory.
    return copied.size() == width
        || (!copied.isEmpty()
            && chunks.values().stream().mapToLong(ChunkCopy::bytes).sum() <= memory);
  }

  /** The place in their row group of a span's rows; -1 unless they follow one another there. */
  private static long placeOf(Span span, GroupRows source) {
    Selection selected = span.rows();
    if (selected == null) {
      return source.firstRow();
    }
    int[] positions = selected.positions();
    int first = positions[0];
    int differences = 0;
    for (int i = 0, size = selected.size(); i < size; i++) {
      differences |= positions[i] ^ (first + i);
    }
    return differences == 0 && first >= 0 ? source.firstRow() + first : -1;
  }

  boolean goesOnWith(Batch batch) {
    Span before = null;
    for (Map.Entry<Integer, Integer> field : copied.entrySet()) {
      if (!(batch.column(field.getKey()) instanceof Span span
          && span.source().equals(source)
          && span.field() == field.getValue())) {
        return false;
      }
      // Neighbours mostly share their selection.
      if ((before == null || !Objects.equals(span.rows(), before.rows()))
          && placeOf(span, source) != length) {
        return false;
      }
      before = span;
    }
    return source.group().firstRow() == group.firstRow();
  }

  /** Counts a batch's rows, and has its other fields encoded. */
  void add(Batch batch, RowGroupWriter others) throws IOException {
    for (int field = 0; field < width; field++) {
      if (!copied.containsKey(field)) {
        others.add(field, batch.column(field));
      }
    }
    length += batch.size();
  }

  long length() {
    return length;
  }

  boolean isComplete() {
    return length == group.rows();
  }

  /**
   * Has what was only counted encoded: as whole rows if no field has been, and else beside those
   * that have.
   */
  void readAgain(BatchSink wholeRows, RowGroupWriter others) throws IOException {
    List<Integer> fields = List.copyOf(copied.keySet());
    try (GroupRows again = source.again(List.copyOf(copied.values()))) {
      again.start(group);
      for (long left = length; left > 0; left -= again.size()) {
        Batch batch = again.next(left);
        if (fields.size() == width) {
          wholeRows.accept(batch);
          continue;
        }
        for (int i = 0; i < fields.size(); i++) {
          others.add(fields.get(i), batch.column(i));
        }
        others.count(batch.size());
      }
    }
  }
}
