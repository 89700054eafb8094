package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.storage.format.BatchWriter;
import java.io.IOException;
import java.io.OutputStream;

/** Writes each row as one line of text. */
final class LineWriter implements BatchWriter {
  /**
   * Lines are collected until they have this size. A batch that has it goes to the stream with no
   * copy.
   */
  private static final int WRITE_BYTES = 64 << 10;

  private final OutputStream out;
  private final LinePrinter printer;
  private final ByteBuilder pending = new ByteBuilder();
  private long rows;

  LineWriter(OutputStream out, LinePrinter printer) {
    this.out = out;
    this.printer = printer;
  }

  @Override
  public void accept(Batch batch) throws IOException {
    if (batch.size() == 0) {
      return;
    }
    Flat lines = printer.print(batch);
    int bytes = lines.ends[batch.size() - 1];
    rows += batch.size();
    if (bytes >= WRITE_BYTES) {
      flush();
      out.write(lines.bytes, 0, bytes);
      return;
    }
    pending.add(lines.bytes, 0, bytes);
    if (pending.length() >= WRITE_BYTES) {
      flush();
    }
  }

  @Override
  public long rows() {
    return rows;
  }

  private void flush() throws IOException {
    if (pending.length() > 0) {
      out.write(pending.array(), 0, pending.length());
      pending.clear();
    }
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }
}
