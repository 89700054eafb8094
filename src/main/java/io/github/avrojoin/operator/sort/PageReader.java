package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link PageWriter} wrote. */
public final class PageReader implements Closeable {
  private final DataInputStream in;

  public PageReader(InputStream in) {
    this.in = new DataInputStream(new BufferedInputStream(in));
  }

  /** A page that is the caller's to keep; null after the last. */
  public @Nullable ByteSlice next() throws IOException {
    byte[] page = new byte[in.readInt()];
    in.readFully(page);
    return page.length == 0 ? null : ByteSlice.of(page);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
