package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link PageSink} wrote. */
public final class PageReader implements Closeable {
  private final DataInputStream in;

  public PageReader(InputStream in) {
    this.in = new DataInputStream(new BufferedInputStream(in));
  }

  /** A page that is the caller's to keep; null after the last. */
  public @Nullable Page next() throws IOException {
    int size = in.readInt();
    if (size == 0) {
      return null;
    }
    int rows = in.readInt();
    byte[] page = new byte[size + Flat.SPARE_BYTES];
    in.readFully(page, 0, size);
    return new Page(new ByteSlice().set(page, 0, size), rows);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
