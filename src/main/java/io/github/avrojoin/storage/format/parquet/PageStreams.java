package io.github.avrojoin.storage.format.parquet;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.github.avrojoin.storage.format.HadoopBlocks;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.snappy.SnappyCompressorInputStream;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;

/** Decompresses pages that are too large to be held whole. */
final class PageStreams {
  /** Snappy's compressors look back 64 KB at most. */
  private static final int SNAPPY_WINDOW = 1 << 20;

  private PageStreams() {}

  static InputStream open(CompressionCodec codec, FileCursor stored, int size) throws IOException {
    return switch (size == 0 ? CompressionCodec.UNCOMPRESSED : codec) {
      case UNCOMPRESSED -> size == 0 ? InputStream.nullInputStream() : stored;
      case SNAPPY -> new SnappyCompressorInputStream(stored, SNAPPY_WINDOW);
      case ZSTD -> new ZstdInputStreamNoFinalizer(stored);
      case GZIP -> new GZIPInputStream(stored, 1 << 14);
      case BROTLI -> new BrotliInputStream(stored);
      case LZ4_RAW -> new BlockLZ4CompressorInputStream(stored);
      case LZ4 ->
          isFramed(stored, size)
              ? HadoopBlocks.lz4(stored)
              : new BlockLZ4CompressorInputStream(stored);
      case LZO -> throw new IOException("its codec is LZO, which avrojoin does not read");
    };
  }

  /** Java's writers frame LZ4 as Hadoop does, and others do not. */
  private static boolean isFramed(FileCursor stored, int size) throws IOException {
    long start = stored.position();
    ByteBuffer frame = ByteBuffer.wrap(stored.readNBytes(Long.BYTES));
    boolean framed =
        stored.left() > 0
            && Integer.toUnsignedLong(frame.getInt()) <= size
            && Integer.toUnsignedLong(frame.getInt()) <= stored.left();
    stored.seek(start);
    return framed;
  }
}
