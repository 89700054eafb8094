package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.Closeable;
import java.io.IOException;

/** Packs entries into pages. */
public final class PageWriter implements KeyedSink, Closeable {
  static final int MOST_PAGE_BYTES = 64 << 10;

  private final int pageBytes;
  private final PageSink out;
  private final ByteBuilder page = new ByteBuilder();
  private int rows;

  public PageWriter(PageSink out, int pageBytes) {
    this.pageBytes = pageBytes;
    this.out = out;
  }

  @Override
  public void accept(ByteSlice key, ByteSlice row) throws IOException {
    PageCursor.append(key, row, page);
    rows++;
    if (page.length() >= pageBytes) {
      flush();
    }
  }

  /** Ends the page, if one has been begun. */
  public void flush() throws IOException {
    if (rows > 0) {
      out.accept(Page.of(page, rows));
      page.clear();
      rows = 0;
    }
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }
}
