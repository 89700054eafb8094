package io.github.avrojoin.match;

import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one key, to be read again for each partner. Past its budget it continues on disk. */
public final class RowBuffer {
  private static final Span NO_KEY = new Span();
  private static final int MOST_BYTES = 256 << 20;

  private final Spill spill;
  private final Bytes held = new Bytes();
  private final Span heldView = new Span();
  private final Entries entries = new Entries();
  private @Nullable SpillFile file;
  private @Nullable PageWriter writer;
  private @Nullable PageReader reader;
  private long size;

  public RowBuffer(Spill spill) {
    this.spill = spill;
  }

  /** Adds a row. None may be added after the first reading, until the buffer is cleared. */
  public void add(Span row) throws IOException {
    size++;
    // Growing the array holds the old one and a larger one at once.
    if (held.length() < Math.min(MOST_BYTES, spill.budget() / 3)) {
      Entries.append(NO_KEY, row, held);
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
  public @Nullable Span first() throws IOException {
    entries.over(heldView.set(held));
    if (file != null) {
      closeWriter();
      reader = file.read(0);
    }
    return next();
  }

  public @Nullable Span next() throws IOException {
    return entries.next() || nextPage() ? entries.row : null;
  }

  private boolean nextPage() throws IOException {
    if (reader == null) {
      return false;
    }
    Span page = reader.next();
    if (page == null) {
      closeReader();
      return false;
    }
    return entries.over(page).next();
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
