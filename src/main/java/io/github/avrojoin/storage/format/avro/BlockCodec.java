package io.github.avrojoin.storage.format.avro;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.avro.file.BZip2Codec;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DeflateCodec;
import org.apache.avro.file.XZCodec;
import org.apache.avro.file.ZstandardCodec;

/** Compresses or decompresses the blocks of one file. */
interface BlockCodec {
  List<String> NAMES = List.of("snappy", "zstandard", "deflate", "bzip2", "xz", "null");

  /** Points {@code block} at its own content, compressed. */
  void compress(ByteSlice block) throws IOException;

  /**
   * Points {@code block} at its own content, decompressed, with {@link Flat#SPARE_BYTES} behind it.
   */
  void decompress(ByteSlice block) throws IOException;

  static BlockCodec named(String name) {
    return switch (name) {
      case "snappy" -> new SnappyBlocks();
      case "zstandard" ->
          new Stock(new ZstandardCodec(CodecFactory.DEFAULT_ZSTANDARD_LEVEL, false, true));
      case "deflate" -> new Stock(new DeflateCodec(CodecFactory.DEFAULT_DEFLATE_LEVEL));
      case "bzip2" -> new Stock(new BZip2Codec());
      case "xz" -> new Stock(new XZCodec(CodecFactory.DEFAULT_XZ_LEVEL));
      default -> new Uncompressed();
    };
  }

  /** One of Avro's own codecs. */
  record Stock(org.apache.avro.file.Codec codec) implements BlockCodec {
    @Override
    public void compress(ByteSlice block) throws IOException {
      point(block, codec.compress(ByteBuffer.wrap(block.array, block.from, block.length())));
    }

    @Override
    public void decompress(ByteSlice block) throws IOException {
      point(block, codec.decompress(ByteBuffer.wrap(block.array, block.from, block.length())));
    }

    private static void point(ByteSlice block, ByteBuffer content) {
      int size = content.remaining();
      byte[] copy = new byte[size + Flat.SPARE_BYTES];
      content.get(copy, 0, size);
      block.set(copy, 0, size);
    }
  }

  /** Leaves blocks as they are. */
  record Uncompressed() implements BlockCodec {
    @Override
    public void compress(ByteSlice block) {}

    @Override
    public void decompress(ByteSlice block) {}
  }
}
