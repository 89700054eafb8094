package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import java.io.Closeable;
import java.io.IOException;

/** Packs entries into pages. */
public final class PageWriter implements KeyedSink, Closeable {
  static final int MOST_PAGE_BYTES = 64 << 10;

  /** For an entry's two lengths, and what a copy may write past its end. */
  private static final int ENTRY_ROOM = 2 * Flat.SPARE_BYTES;

  private final int pageBytes;
  private final PageSink out;
  private final ByteBuilder page;
  private int rows;

  public PageWriter(PageSink out, int pageBytes) {
    this(out, pageBytes, new ByteBuilder());
  }

  /** {@code room} is empty, and is so again once the writer is closed. */
  public PageWriter(PageSink out, int pageBytes, ByteBuilder room) {
    page = room;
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

  @Override
  public void acceptAll(Flat keys, Flat values, Selection selected) throws IOException {
    for (int done = 0; done < selected.size(); ) {
      done = pack(keys, values, selected, done);
      if (page.length() >= pageBytes) {
        flush();
      }
    }
  }

  /** Appends rows until the page is full, and gives the first that is left. */
  private int pack(Flat keys, Flat values, Selection selected, int from) {
    int[] positions = selected.positions();
    int at = page.length();
    byte[] to = page.array();
    int next = from;
    for (int count = selected.size(); next < count && at < pageBytes; next++) {
      int row = positions[next];
      int keyLength = keys.ends[row] - keys.starts[row];
      int length = values.ends[row] - values.starts[row];
      if (to.length - at < keyLength + length + ENTRY_ROOM) {
        page.setLength(at);
        to = page.reserve(keyLength + length + ENTRY_ROOM);
      }
      at =
          Pieces.copy(
              keys.bytes,
              keys.starts[row],
              keyLength,
              to,
              PackedBytes.setLength(to, at, keyLength));
      at =
          Pieces.copy(
              values.bytes, values.starts[row], length, to, PackedBytes.setLength(to, at, length));
    }
    page.setLength(at);
    rows += next - from;
    return next;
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
