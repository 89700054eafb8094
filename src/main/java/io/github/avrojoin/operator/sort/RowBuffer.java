package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one key, to be read again for each partner. Past its budget it continues on disk. */
public final class RowBuffer {
  private static final ByteSlice NO_KEY = new ByteSlice();
  private static final int MOST_BYTES = 256 << 20;

  private final Spill spill;
  private final ByteBuilder held = new ByteBuilder();
  private final ByteSlice heldView = new ByteSlice();
  private final PageCursor entries = new PageCursor();
  private @Nullable SpillFile file;
  private @Nullable PageWriter writer;
  private @Nullable PageReader reader;
  private long size;

  public RowBuffer(Spill spill) {
    this.spill = spill;
  }

  /** Adds a row. None may be added after the first reading, until the buffer is cleared. */
  public void add(ByteSlice row) throws IOException {
    size++;
    // Growing the array holds the old one and a larger one at once.
    if (held.length() < Math.min(MOST_BYTES, spill.budget() / 3)) {
      PageCursor.append(NO_KEY, row, held);
      return;
    }
    if (writer == null) {
      file = new SpillFile(spill);
      writer = file.newRun();
    }
    writer.accept(NO_KEY, row);
  }

  public long size() {
    return size;
  }

  /** Starts a reading, which must go on to the end. */
  public @Nullable ByteSlice first() throws IOException {
    entries.over(heldView.set(held));
    if (file != null) {
      closeWriter();
      reader = file.read(0);
    }
    return next();
  }

  public @Nullable ByteSlice next() throws IOException {
    return entries.next() || nextPage() ? entries.row : null;
  }

  private boolean nextPage() throws IOException {
    if (reader == null) {
      return false;
    }
    Page page = reader.next();
    if (page == null) {
      closeReader();
      return false;
    }
    return entries.over(page.entries()).next();
  }

  private void closeReader() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }

  private void closeWriter() throws IOException {
    if (writer != null) {
      writer.close();
      writer = null;
    }
  }

  public void clear() throws IOException {
    held.clear();
    size = 0;
    if (file != null) {
      closeWriter();
      closeReader();
      file.close();
      file = null;
    }
  }
}
