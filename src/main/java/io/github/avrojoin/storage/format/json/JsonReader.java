package io.github.avrojoin.storage.format.json;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.storage.format.AbsentFields;
import io.github.avrojoin.storage.format.Compression;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.RowReader;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.io.InputStream;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Parses the rows of a slice of JSON straight into Avro's encoding. */
final class JsonReader implements RowReader {
  private final JsonLayout layout;
  private final FSDataInputStream stored;
  private final InputStream text;
  private final RejectSink rejects;
  private final JsonRows rows;
  private final JsonRows.Taker encode;
  private final ByteBuilder encoded = new ByteBuilder();
  private final AbsentKeys absentKeys = new AbsentKeys();
  private final Row row;
  private final long start;
  private final long end;

  private boolean reachedEnd;

  JsonReader(Slice slice, JsonLayout layout, FSDataInputStream stored, RejectSink rejects)
      throws IOException {
    this.layout = layout;
    this.stored = stored;
    this.rejects = rejects;
    row = new Row(layout.schema());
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
  public @Nullable Row next() throws IOException {
    while (rows.nextOffset() < end) {
      if (!rows.next()) {
        reachedEnd = true;
        break;
      }
      if (!rows.text().isEmpty()) {
        encoded.clear();
        RowFault fault = rows.fault(encode);
        if (fault == null) {
          return row.wrap(encoded.slice());
        }
        rejects.reject(fault, rows.text());
      }
    }
    return null;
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
  public ByteSlice text() {
    return rows.text();
  }

  @Override
  public AbsentFields absent() throws IOException {
    return absentKeys.of(rows.text(), layout.schema());
  }
}
