package io.github.avrojoin.format.avro;

import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Limits;
import io.github.avrojoin.row.Span;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.avro.file.BZip2Codec;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DeflateCodec;
import org.apache.avro.file.XZCodec;
import org.apache.avro.file.ZstandardCodec;
import org.xerial.snappy.Snappy;

/** Decompresses the blocks of one file. */
@FunctionalInterface
interface BlockCodec {
  List<String> NAMES = List.of("snappy", "zstandard", "deflate", "bzip2", "xz", "null");

  /** Points {@code block} at its own content, decompressed. */
  void decompress(Span block) throws IOException;

  static BlockCodec named(String name) {
    return switch (name) {
      case "snappy" -> snappy();
      case "zstandard" -> of(new ZstandardCodec(CodecFactory.DEFAULT_ZSTANDARD_LEVEL, false, true));
      case "deflate" -> of(new DeflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL));
      case "bzip2" -> of(new BZip2Codec());
      case "xz" -> of(new XZCodec(CodecFactory.DEFAULT_XZ_LEVEL));
      default -> block -> {};
    };
  }

  private static BlockCodec of(org.apache.avro.file.Codec codec) {
    return block -> {
      ByteBuffer rows = codec.decompress(ByteBuffer.wrap(block.array, block.from, block.length()));
      byte[] copy = new byte[rows.remaining()];
      rows.get(copy);
      block.set(copy, 0, copy.length);
    };
  }

  /** Avro's own class for this codec cannot be constructed from outside. */
  private static BlockCodec snappy() {
    Bytes rows = new Bytes();
    CRC32 checksum = new CRC32();
    return block -> {
      int size = block.length() - Integer.BYTES;
      int length = size < 1 ? -1 : Snappy.uncompressedLength(block.array, block.from, size);
      // Snappy cannot shrink data by more than 64 to 3.
      if (length < 0 || length > Math.min(Limits.AVRO_BLOCK_BYTES, 32L * size)) {
        throw new IOException("its length is wrong");
      }
      Snappy.uncompress(block.array, block.from, size, rows.reserve(length), 0);
      checksum.reset();
      checksum.update(rows.array(), 0, length);
      if ((int) checksum.getValue() != ByteBuffer.wrap(block.array).getInt(block.from + size)) {
        throw new IOException("its checksum is wrong");
      }
      block.set(rows.array(), 0, length);
    };
  }
}
