package io.github.avrojoin.storage.format;

import io.airlift.compress.lz4.Lz4Decompressor;
import io.github.avrojoin.data.row.ByteBuilder;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.xerial.snappy.Snappy;

/**
 * Hadoop's framing of snappy and LZ4: each block has its size, and then chunks that have theirs.
 * Hadoop's own reader takes a stream that is cut within a size for whole.
 */
public final class HadoopBlocks extends InputStream {
  private static final int MOST_BYTES = 256 << 20;

  private final DataInputStream in;
  private final boolean snappy;
  private final ByteBuilder chunk = new ByteBuilder();
  private int next;
  private int leftInBlock;

  private HadoopBlocks(InputStream in, boolean snappy) {
    this.in = new DataInputStream(in);
    this.snappy = snappy;
  }

  public static InputStream snappy(InputStream in) {
    return new HadoopBlocks(in, true);
  }

  public static InputStream lz4(InputStream in) {
    return new HadoopBlocks(in, false);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int from, int size) throws IOException {
    while (next == chunk.length() && size > 0) {
      if (leftInBlock > 0) {
        readChunk();
        continue;
      }
      int first = in.read();
      if (first < 0) {
        return -1;
      }
      leftInBlock = checked(first << 24 | in.readUnsignedByte() << 16 | in.readUnsignedShort());
    }
    int given = Math.min(size, chunk.length() - next);
    System.arraycopy(chunk.array(), next, bytes, from, given);
    next += given;
    return given;
  }

  private void readChunk() throws IOException {
    int size = checked(in.readInt());
    byte[] stored = in.readNBytes(size);
    if (stored.length < size) {
      throw new EOFException();
    }
    if (snappy && Integer.compareUnsigned(Snappy.uncompressedLength(stored), leftInBlock) > 0) {
      throw new IOException("a chunk is larger than its block");
    }
    chunk.clear();
    next = 0;
    byte[] room = chunk.reserve(leftInBlock);
    try {
      chunk.setLength(
          snappy
              ? Snappy.uncompress(stored, 0, size, room, 0)
              : new Lz4Decompressor().decompress(stored, 0, size, room, 0, leftInBlock));
    } catch (RuntimeException e) {
      throw new IOException(e);
    }
    if (chunk.length() < 0) {
      throw new IOException("a chunk is larger than its block");
    }
    leftInBlock -= chunk.length();
  }

  private static int checked(int size) throws IOException {
    if (size < 0 || size > MOST_BYTES) {
      throw new IOException("a block claims " + Integer.toUnsignedLong(size) + " bytes");
    }
    return size;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
