package io.github.avrojoin.storage.format.parquet;

import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/** Reads on from a place in a file, without moving the stream that it shares with others. */
final class FileCursor extends InputStream {
  /** The JDK reads through a native buffer of the size that is asked for, and keeps it. */
  private static final int MOST_AT_ONCE = 1 << 20;

  private final FSDataInputStream file;
  private final long end;
  private final byte[] buffer;
  private long bufferStart;
  private int buffered;
  private long position;

  FileCursor(FSDataInputStream file, long from, long end, int bufferBytes) {
    this.file = file;
    this.end = end;
    position = from;
    buffer = new byte[bufferBytes];
  }

  long position() {
    return position;
  }

  void seek(long to) {
    position = to;
  }

  long left() {
    return end - position;
  }

  /** Takes bytes that someone has read from the current position as its buffer. */
  void prime(byte[] bytes, int from, int size) {
    bufferStart = position;
    buffered = Math.min(size, buffer.length);
    System.arraycopy(bytes, from, buffer, 0, buffered);
  }

  private boolean isBuffered() {
    return position >= bufferStart && position < bufferStart + buffered;
  }

  private void refill() throws IOException {
    bufferStart = position;
    buffered = 0;
    int size = (int) Math.min(buffer.length, left());
    file.readFully(position, buffer, 0, size);
    buffered = size;
  }

  @Override
  public int read() throws IOException {
    if (left() <= 0) {
      return -1;
    }
    if (!isBuffered()) {
      refill();
    }
    return buffer[(int) (position++ - bufferStart)] & 0xFF;
  }

  @Override
  public int read(byte[] into, int at, int wanted) throws IOException {
    if (wanted == 0 || left() <= 0) {
      return wanted == 0 ? 0 : -1;
    }
    int size = (int) Math.min(Math.min(wanted, MOST_AT_ONCE), left());
    if (size >= buffer.length) {
      file.readFully(position, into, at, size);
    } else {
      if (!isBuffered()) {
        refill();
      }
      int from = (int) (position - bufferStart);
      size = Math.min(size, buffered - from);
      System.arraycopy(buffer, from, into, at, size);
    }
    position += size;
    return size;
  }
}
