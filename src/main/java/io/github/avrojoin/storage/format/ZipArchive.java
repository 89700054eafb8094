package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.display.Display;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ChecksumInputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/** A zip on any file system. Its entries are checked against their checksums as they are read. */
public final class ZipArchive {
  private static final int MOST_EXPANSION = 200;
  private static final long ALWAYS_ALLOWED_BYTES = 64 << 20;

  /** The file may be sound, but is not read. The message says why. */
  public static final class RefusedException extends IOException {
    private static final long serialVersionUID = 1L;

    public RefusedException(String reason) {
      super(reason);
    }
  }

  private final ZipFile zip;
  private final long length;

  /** The caller closes the stream. */
  public ZipArchive(FSDataInputStream stored, long length) throws IOException {
    this.length = length;
    zip = ZipFile.builder().setSeekableByteChannel(new Channel(stored, length)).get();
    // It holds nothing but the channel, and would complain on stderr if left open.
    zip.close();
  }

  public boolean has(String name) {
    return zip.getEntry(name) != null;
  }

  public InputStream open(String name) throws IOException {
    ZipArchiveEntry entry = zip.getEntry(name);
    if (entry == null) {
      throw new IOException("it lacks " + Display.quote(name));
    }
    return open(entry);
  }

  /** The one file that it holds, beside those which macOS adds. */
  InputStream openOnlyFile() throws IOException {
    List<ZipArchiveEntry> files =
        Collections.list(zip.getEntries()).stream()
            .filter(entry -> !entry.getName().matches("(?s).*/|__MACOSX/.*|(.*/)?\\.DS_Store"))
            .toList();
    if (files.size() != 1) {
      throw new RefusedException(
          "the zip holds "
              + Display.count(files.size(), "file")
              + ", and only a zip of one is read. Unpack it first");
    }
    return open(files.get(0));
  }

  private InputStream open(ZipArchiveEntry entry) throws IOException {
    if (entry.getGeneralPurposeBit().usesEncryption()) {
      throw new RefusedException("the zip is encrypted. Unpack it first");
    }
    if (entry.getSize() > Math.max(ALWAYS_ALLOWED_BYTES, MOST_EXPANSION * length)) {
      throw new RefusedException(
          "it expands to "
              + Display.size(entry.getSize())
              + ", past the limit of "
              + MOST_EXPANSION
              + " times its size, as a zip bomb does");
    }
    // Bounded, so that an entry cannot go on beyond its stated size.
    return ChecksumInputStream.builder()
        .setInputStream(
            BoundedInputStream.builder()
                .setInputStream(zip.getInputStream(entry))
                .setMaxCount(entry.getSize())
                .get())
        .setChecksum(new CRC32())
        .setExpectedChecksumValue(entry.getCrc())
        .get();
  }

  /** Keeps the stream's position at the last read, which tells how much has been consumed. */
  private static final class Channel implements SeekableByteChannel {
    private final FSDataInputStream stored;
    private final long length;
    private long position;

    Channel(FSDataInputStream stored, long length) {
      this.stored = stored;
      this.length = length;
    }

    @Override
    public int read(ByteBuffer into) throws IOException {
      if (position >= length) {
        return -1;
      }
      stored.seek(position);
      int read = stored.read(into.array(), into.arrayOffset() + into.position(), into.remaining());
      if (read > 0) {
        into.position(into.position() + read);
        position += read;
      }
      return read;
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public SeekableByteChannel position(long to) throws IOException {
      if (to < 0) {
        throw new EOFException();
      }
      position = to;
      return this;
    }

    @Override
    public long size() {
      return length;
    }

    @Override
    public int write(ByteBuffer from) {
      throw new NonWritableChannelException();
    }

    @Override
    public SeekableByteChannel truncate(long size) {
      throw new NonWritableChannelException();
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }
}
