package io.github.avrojoin.storage.output;

import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.storage.format.FilePart;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Takes the bytes of a part into chunks of its queue's memory, and moves them to a work file if
 * those run out.
 */
final class HeldPart extends OutputStream implements FilePart {
  private static final int CHUNK = PartQueue.CHUNK_BYTES;

  private final PartQueue queue;
  private final Path path;
  private final Configuration conf;
  private final List<byte[]> chunks = new ArrayList<>();
  private long length;
  private @Nullable WorkFileStream file;

  HeldPart(PartQueue queue, Path path, Configuration conf) {
    this.queue = queue;
    this.path = path;
    this.conf = conf;
  }

  @Override
  public void write(int oneByte) throws IOException {
    write(new byte[] {(byte) oneByte}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int size) throws IOException {
    while (size > 0 && file == null && (length % CHUNK != 0 || grow())) {
      int at = (int) (length % CHUNK);
      int step = Math.min(size, CHUNK - at);
      System.arraycopy(bytes, from, chunks.get(chunks.size() - 1), at, step);
      from += step;
      size -= step;
      length += step;
    }
    if (file != null) {
      file.write(bytes, from, size);
    }
  }

  private boolean grow() throws IOException {
    byte[] chunk = queue.takeChunk();
    if (chunk != null) {
      return chunks.add(chunk);
    }
    file = WorkFileStream.create(path, conf);
    copyTo(file, 0, length);
    discard();
    return false;
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }

  /** The part, once it has been closed. */
  FilePart whole() {
    return file == null ? this : FilePart.of(file.written(), conf);
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public void copyTo(OutputStream out, long from, long to) throws IOException {
    for (int step; from < to; from += step) {
      step = (int) Math.min(to - from, CHUNK - from % CHUNK);
      out.write(chunks.get((int) (from / CHUNK)), (int) (from % CHUNK), step);
    }
  }

  @Override
  public void discard() {
    queue.free(chunks);
    chunks.clear();
  }

  @Override
  public FSDataInputStream open() {
    return new FSDataInputStream(
        new FSInputStream() {
          private long position;

          @Override
          public void seek(long to) {
            position = to;
          }

          @Override
          public long getPos() {
            return position;
          }

          @Override
          public boolean seekToNewSource(long to) {
            return false;
          }

          @Override
          public int read() {
            return position < length
                ? chunks.get((int) (position / CHUNK))[(int) (position++ % CHUNK)] & 0xFF
                : -1;
          }

          @Override
          public int read(byte[] into, int from, int size) {
            if (position >= length) {
              return size == 0 ? 0 : -1;
            }
            int step = (int) Math.min(Math.min(size, length - position), CHUNK - position % CHUNK);
            System.arraycopy(
                chunks.get((int) (position / CHUNK)), (int) (position % CHUNK), into, from, step);
            position += step;
            return step;
          }
        });
  }
}
