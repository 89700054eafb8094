package io.github.avrojoin.storage.format.json;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.Compression;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.io.InputStream;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Parses the rows of a slice of JSON straight into Avro's encoding. */
final class JsonReader implements BatchReader {
  private final JsonLayout layout;
  private final FSDataInputStream stored;
  private final InputStream text;
  private final RejectSink rejects;
  private final JsonRows rows;
  private final JsonRows.Taker encode;
  private final ByteBuilder encoded = new ByteBuilder();
  private final AbsentKeys absentKeys = new AbsentKeys();
  private final RowBatcher batcher;
  private final @Nullable HiddenColumn wanted;
  private final Flat hidden = new Flat();
  private final long start;
  private final long end;

  private boolean reachedEnd;

  JsonReader(
      Slice slice,
      JsonLayout layout,
      @Nullable HiddenColumn wanted,
      FSDataInputStream stored,
      RejectSink rejects)
      throws IOException {
    this.layout = layout;
    this.stored = stored;
    this.rejects = rejects;
    this.wanted = wanted;
    batcher = new RowBatcher(layout.schema());
    Encoders.Encoder encoder = new Encoders(layout.valueFormat()).of(layout.schema());
    encode = parser -> encoder.encode(parser, encoded);
    text = layout.framing().compression().open(stored, slice.file().length());
    long offset = slice.isFirst() ? layout.dataStart() : slice.from() - 1;
    if (layout.splittable()) {
      stored.seek(offset);
    } else {
      text.skipNBytes(offset);
    }
    rows = new JsonRows(slice.file().name(), layout.framing(), text, offset, slice.isFirst());
    if (!slice.isFirst()) {
      // The rest of this line belongs to the slice before.
      rows.next();
    }

    start = rows.nextOffset();
    end = layout.splittable() ? slice.to() : Long.MAX_VALUE;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    hidden.reset(wanted == null ? 0 : Batch.MOST_ROWS, false);
    while (!reachedEnd && !batcher.isFull() && rows.nextOffset() < end) {
      reachedEnd = !rows.next();
      if (!reachedEnd && !rows.text().isEmpty()) {
        encoded.clear();
        RowFault fault = rows.fault(encode);
        if (fault == null) {
          addRow();
        } else {
          rejects.reject(fault, rows.text());
        }
      }
    }
    hidden.truncate(Math.min(hidden.size(), batcher.size()));
    return batcher.size() == 0 ? null : batcher.take();
  }

  private void addRow() throws IOException {
    int place = batcher.add(encoded.slice());
    if (wanted == HiddenColumn.TEXT) {
      hidden.setBytes(place, rows.text());
    } else if (wanted == HiddenColumn.ABSENT) {
      absentKeys.of(rows.text(), layout.schema()).write(hidden.start(place));
      hidden.end(place);
    }
  }

  @Override
  public Schema schema() {
    return layout.schema();
  }

  @Override
  public long start() {
    return start;
  }

  @Override
  public long position() {
    return rows.nextOffset();
  }

  @Override
  public long consumed() throws IOException {
    return layout.framing().compression() == Compression.NONE
        ? position() - start
        : stored.getPos();
  }

  @Override
  public boolean reachedEnd() {
    return reachedEnd;
  }

  @Override
  public void close() throws IOException {
    try (stored) {
      text.close();
    }
  }

  @Override
  public Flat hidden() {
    return hidden;
  }
}
