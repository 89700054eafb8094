package io.github.avrojoin.storage.format.avro;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.xerial.snappy.Snappy;

/**
 * Avro's snappy blocks, in a reused buffer. Avro's own class for them cannot be constructed from
 * outside.
 */
final class SnappyBlocks implements BlockCodec {
  private final ByteBuilder result = new ByteBuilder();
  private final CRC32 crc = new CRC32();

  @Override
  public void compress(ByteSlice block) throws IOException {
    result.clear();
    byte[] room = result.reserve(Snappy.maxCompressedLength(block.length()));
    result.setLength(Snappy.compress(block.array, block.from, block.length(), room, 0));
    result.addBigEndian(checksum(block), Integer.BYTES);
    block.set(result);
  }

  @Override
  public void decompress(ByteSlice block) throws IOException {
    int size = block.length() - Integer.BYTES;
    int length = size < 1 ? -1 : Snappy.uncompressedLength(block.array, block.from, size);
    // Snappy cannot shrink data by more than 64 to 3.
    if (length < 0 || length > Math.min(Limits.AVRO_BLOCK_BYTES, 32L * size)) {
      throw new IOException("its length is wrong");
    }
    int stored = ByteBuffer.wrap(block.array).getInt(block.from + size);
    result.clear();
    Snappy.uncompress(block.array, block.from, size, result.reserve(length + Flat.SPARE_BYTES), 0);
    if (checksum(block.set(result.array(), 0, length)) != stored) {
      throw new IOException("its checksum is wrong");
    }
  }

  private int checksum(ByteSlice rows) {
    crc.reset();
    crc.update(rows.array, rows.from, rows.length());
    return (int) crc.getValue();
  }
}
