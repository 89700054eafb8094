package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.storage.format.RowWriter;
import java.io.IOException;
import java.io.OutputStream;

/** Writes each row as one line of text. */
final class LineWriter implements RowWriter {
  private static final int FLUSH_BYTES = 128 << 10;

  private final OutputStream out;
  private final Printer printer;
  private final byte[] lineEnd;
  private final ByteBuilder lines = new ByteBuilder();
  private final ByteSlice in = new ByteSlice();
  private long rows;

  LineWriter(OutputStream out, Printer printer, String lineEnd) {
    this.lineEnd = lineEnd.getBytes(UTF_8);
    this.out = out;
    this.printer = printer;
  }

  @Override
  public void accept(ByteSlice row) throws IOException {
    printer.print(in.set(row), lines);
    for (byte end : lineEnd) {
      lines.add(end);
    }
    rows++;
    if (lines.length() >= FLUSH_BYTES) {
      flush();
    }
  }

  @Override
  public long rows() {
    return rows;
  }

  private void flush() throws IOException {
    out.write(lines.array(), 0, lines.length());
    lines.clear();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }
}
