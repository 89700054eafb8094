package io.github.avrojoin.storage.format.parquet;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A decompressed page. Of a very large one it holds only the piece that is being read. */
final class PageContent implements Closeable {
  private static final int PIECE_BYTES = 1 << 20;

  /** What is held and not yet taken, in an array with {@link Flat#SPARE_BYTES}. */
  final ByteSlice held = new ByteSlice();

  private @Nullable InputStream rest;
  private int unread;

  /** The heap has no room for a part of a page that is needed whole. */
  static final class NoRoomException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    final int bytes;

    NoRoomException(int bytes, Throwable cause) {
      super(cause);
      this.bytes = bytes;
    }
  }

  PageContent(ByteBuilder whole) {
    held.set(whole);
  }

  PageContent(InputStream stream, int size) {
    held.set(new byte[Flat.SPARE_BYTES], 0, 0);
    rest = stream;
    unread = size;
  }

  boolean isWhole() {
    return unread == 0;
  }

  /**
   * Holds the next so many bytes, or all that there are. Those that were taken before may be lost.
   */
  void fill(long wanted) throws IOException {
    int kept = held.length();
    if (unread == 0 || wanted <= kept) {
      return;
    }
    int more = (int) Math.min(unread, Math.max(wanted - kept, PIECE_BYTES));
    byte[] room = held.array;
    if (room.length - Flat.SPARE_BYTES < kept + more) {
      room =
          allocate(
              (int) Math.min((long) kept + unread, Math.max(kept + more, 2L * kept + PIECE_BYTES)));
    }
    System.arraycopy(held.array, held.from, room, 0, kept);
    InputStream in = requireNonNull(rest);
    unread -= more;
    if (in.readNBytes(room, kept, more) < more || (unread == 0 && in.read() >= 0)) {
      throw new IOException("a page does not have the size that its header says");
    }
    held.set(room, 0, kept + more);
  }

  private static byte[] allocate(int size) {
    try {
      return new byte[Math.addExact(size, Flat.SPARE_BYTES)];
    } catch (OutOfMemoryError e) {
      throw new NoRoomException(size, e);
    }
  }

  /** All that is left. */
  ByteSlice all() throws IOException {
    fill(Long.MAX_VALUE);
    return held;
  }

  /**
   * Takes so many bytes, which stay valid for as long as the page is read. If the size is -1, it
   * stands before them.
   */
  ByteSlice take(int size) throws IOException {
    fill(Integer.BYTES);
    int length = size == -1 ? PlainValues.takeInt(held) : size;
    fill(length);
    ByteSlice taken =
        PlainValues.take(held, length < 0 ? Integer.MAX_VALUE : length, new ByteSlice());
    return isWhole()
        ? taken
        : taken.set(
            Arrays.copyOfRange(taken.array, taken.from, taken.to + Flat.SPARE_BYTES), 0, length);
  }

  @Override
  public void close() throws IOException {
    if (rest != null) {
      rest.close();
    }
  }
}
