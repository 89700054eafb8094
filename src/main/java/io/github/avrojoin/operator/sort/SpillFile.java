package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.row.ByteSlice;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.CloseShieldOutputStream;

/** Runs of entries on local disk, one after another. Any number can be read at once. */
final class SpillFile implements Closeable {
  private final FileChannel file;
  private final Runnable progress;
  private final int pageBytes;
  private final List<Long> starts = new ArrayList<>();

  SpillFile(Spill spill) throws IOException {
    file = spill.files().newFile();
    progress = spill.progress();
    pageBytes = spill.pageBytes();
  }

  int runs() {
    return starts.size();
  }

  /** Starts a run. The one before it must have been closed. */
  PageWriter newRun() throws IOException {
    starts.add(file.position());
    return new PageWriter(
        PageSink.into(CloseShieldOutputStream.wrap(Channels.newOutputStream(file))), pageBytes);
  }

  PageReader read(int run) {
    return new PageReader(
        new InputStream() {
          private long position = starts.get(run);

          @Override
          public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
          }

          @Override
          public int read(byte[] bytes, int from, int size) throws IOException {
            progress.run();
            int read = file.read(ByteBuffer.wrap(bytes, from, size), position);
            position += Math.max(0, read);
            return read;
          }
        });
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  /** The entries of a run. */
  SortedCursor cursor(int run) {
    return new Run(read(run), new PageCursor());
  }

  private record Run(PageReader pages, PageCursor entries) implements SortedCursor {
    @Override
    public boolean next() throws IOException {
      if (entries.next()) {
        return true;
      }
      Page page = pages.next();
      return page != null && entries.over(page.entries()).next();
    }

    @Override
    public ByteSlice key() {
      return entries.key;
    }

    @Override
    public ByteSlice row() {
      return entries.row;
    }
  }
}
