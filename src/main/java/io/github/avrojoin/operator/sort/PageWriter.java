package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Writes entries to a stream in pages, each after its size. */
public final class PageWriter implements KeyedSink, Closeable {
  static final int MOST_PAGE_BYTES = 64 << 10;

  private final int pageBytes;

  private final DataOutputStream out;
  private final ByteBuilder page = new ByteBuilder();
  private long bytes;
  private long rows;

  public PageWriter(OutputStream out, int pageBytes) {
    this.pageBytes = pageBytes;
    this.out = new DataOutputStream(new BufferedOutputStream(out));
  }

  @Override
  public void accept(ByteSlice key, ByteSlice row) throws IOException {
    PageCursor.append(key, row, page);
    rows++;
    if (page.length() >= pageBytes) {
      flush();
    }
  }

  private void flush() throws IOException {
    out.writeInt(page.length());
    out.write(page.array(), 0, page.length());
    bytes += page.length();
    page.clear();
  }

  public long bytes() {
    return bytes + page.length();
  }

  public long rows() {
    return rows;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      if (page.length() > 0) {
        flush();
      }
      out.writeInt(0);
    }
  }
}
