package io.github.avrojoin.storage.format.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.storage.format.HadoopBlocks;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Compresses and decompresses pages. */
final class PageCodec {
  private static final int ZSTD_LEVEL = 1;

  /** The fastest level misses the short repeats in packed indexes, whose pages are small. */
  private static final int ZSTD_LEVEL_FOR_INDEXES = 3;

  /**
   * A context is native memory, and slow to set up. Each is lent for one page, so there are no more
   * than threads.
   */
  private static final Queue<ZstdCompressCtx> ZSTD_CONTEXTS = new ConcurrentLinkedQueue<>();

  private PageCodec() {}

  static CompressionCodec of(Codec codec) {
    return switch (codec) {
      case SNAPPY -> CompressionCodec.SNAPPY;
      case ZSTANDARD -> CompressionCodec.ZSTD;
      case DEFLATE -> CompressionCodec.GZIP;
      case NULL -> CompressionCodec.UNCOMPRESSED;
      case BZIP2, XZ ->
          throw Problem.invalid(
              Message.of(
                  "Parquet has no codec {}. --codec takes snappy, zstandard, deflate or null for"
                      + " it.",
                  Display.of(codec)));
    };
  }

  /** Gives the page as it is stored, which may lie in {@code out}. */
  static ByteSlice compress(
      CompressionCodec codec, ByteSlice page, boolean isIndexed, ByteBuilder out)
      throws IOException {
    out.clear();
    int size = page.length();
    switch (codec) {
      case SNAPPY ->
          out.setLength(
              Snappy.compress(
                  page.array, page.from, size, out.reserve(Snappy.maxCompressedLength(size)), 0));
      case ZSTD -> {
        ZstdCompressCtx idle = ZSTD_CONTEXTS.poll();
        ZstdCompressCtx context = idle != null ? idle : new ZstdCompressCtx();
        context.setLevel(isIndexed ? ZSTD_LEVEL_FOR_INDEXES : ZSTD_LEVEL);
        byte[] room = out.reserve((int) Zstd.compressBound(size));
        out.setLength(context.compressByteArray(room, 0, room.length, page.array, page.from, size));
        ZSTD_CONTEXTS.add(context);
      }
      case GZIP -> {
        try (OutputStream gzip = new GZIPOutputStream(out.asStream(), 1 << 14)) {
          gzip.write(page.array, page.from, size);
        }
      }
      default -> {
        return page;
      }
    }
    return out.slice();
  }

  /** Appends what must come to {@code size} bytes. */
  static void decompress(CompressionCodec codec, ByteSlice in, int size, ByteBuilder out)
      throws IOException {
    // Values are read eight bytes at a time, also at the end.
    byte[] room = out.reserve(size + Long.BYTES);
    int at = out.length();
    long got =
        size == 0
            ? 0
            : switch (codec) {
              case UNCOMPRESSED -> {
                System.arraycopy(in.array, in.from, room, at, Math.min(size, in.length()));
                yield in.length();
              }
              // Native code would write past the room.
              case SNAPPY ->
                  Snappy.uncompressedLength(in.array, in.from, in.length()) == size
                      ? Snappy.uncompress(in.array, in.from, in.length(), room, at)
                      : -1;
              case ZSTD -> Zstd.decompressByteArray(room, at, size, in.array, in.from, in.length());
              case GZIP -> readAll(new GZIPInputStream(stream(in), 1 << 14), room, at, size);
              case BROTLI -> readAll(new BrotliInputStream(stream(in)), room, at, size);
              case LZ4_RAW ->
                  new Lz4Decompressor().decompress(in.array, in.from, in.length(), room, at, size);
              case LZ4 -> lz4(in, room, at, size);
              case LZO -> throw new IOException("its codec is LZO, which avrojoin does not read");
            };
    if (got != size) {
      throw new IOException("a page does not have the size that its header says");
    }
    out.setLength(at + size);
  }

  private static InputStream stream(ByteSlice bytes) {
    return new ByteArrayInputStream(bytes.array, bytes.from, bytes.length());
  }

  private static int readAll(InputStream in, byte[] room, int at, int size) throws IOException {
    try (in) {
      // One byte more shows a page that is too long, and makes gzip check its trailer.
      return in.readNBytes(room, at, size + 1);
    }
  }

  /** Java's writers frame this codec as Hadoop does, and others do not. */
  private static int lz4(ByteSlice in, byte[] room, int at, int size) throws IOException {
    ByteBuffer frame = ByteBuffer.wrap(in.array);
    boolean framed =
        in.length() > Long.BYTES
            && Integer.compareUnsigned(frame.getInt(in.from), size) <= 0
            && Integer.compareUnsigned(
                    frame.getInt(in.from + Integer.BYTES), in.length() - Long.BYTES)
                <= 0;
    return framed
        ? readAll(HadoopBlocks.lz4(stream(in)), room, at, size)
        : new Lz4Decompressor().decompress(in.array, in.from, in.length(), room, at, size);
  }
}
