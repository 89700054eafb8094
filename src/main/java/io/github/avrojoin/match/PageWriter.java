package io.github.avrojoin.match;

import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Writes entries to a stream in pages, each after its size. */
public final class PageWriter implements KeyedSink, Closeable {
  public static final int MOST_PAGE_BYTES = 64 << 10;

  private final int pageBytes;

  private final DataOutputStream out;
  private final Bytes page = new Bytes();
  private long bytes;
  private long rows;

  public PageWriter(OutputStream out, int pageBytes) {
    this.pageBytes = pageBytes;
    this.out = new DataOutputStream(new BufferedOutputStream(out));
  }

  @Override
  public void accept(Span key, Span row) throws IOException {
    Entries.append(key, row, page);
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

  /** The heap that a table of what was written would take. */
  public long heapBytes() {
    return RowIndex.heapBytes(bytes + page.length(), rows);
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
