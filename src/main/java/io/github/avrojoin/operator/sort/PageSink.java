package io.github.avrojoin.operator.sort;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Takes whole pages. */
public interface PageSink extends Closeable {
  /** The page is valid only during the call. */
  void accept(Page page) throws IOException;

  @Override
  default void close() throws IOException {}

  /**
   * Writes pages as a {@link PageReader} reads them: each after its size and its number of rows.
   */
  static PageSink into(OutputStream stream) {
    DataOutputStream out = new DataOutputStream(new BufferedOutputStream(stream));
    return new PageSink() {
      @Override
      public void accept(Page page) throws IOException {
        out.writeInt(page.entries().length());
        out.writeInt(page.rows());
        out.write(page.entries().array, page.entries().from, page.entries().length());
      }

      @Override
      public void close() throws IOException {
        try (out) {
          out.writeInt(0);
        }
      }
    };
  }
}
