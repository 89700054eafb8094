package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** The pages of one column of one row group, read one at a time and checked. */
final class ChunkPages {
  private static final int HEADER_BYTES = 1 << 10;

  private final FSDataInputStream file;
  private final ColumnMetaData chunk;
  private final ByteBuilder stored;
  private final ByteBuilder content;
  private final long fileLength;
  private long position;

  /** It takes over the buffers of the column's chunk before. */
  ChunkPages(
      FSDataInputStream file, long fileLength, ColumnMetaData chunk, @Nullable ChunkPages before) {
    stored = before == null ? new ByteBuilder(0) : before.stored;
    content = before == null ? new ByteBuilder(0) : before.content;
    this.file = file;
    this.fileLength = fileLength;
    this.chunk = chunk;
    position = Footer.start(chunk);
  }

  /** Moves to the next page. */
  PageHeader next() throws IOException {
    file.seek(position);
    BoundedInputStream in =
        BoundedInputStream.builder()
            .setInputStream(new BufferedInputStream(file, HEADER_BYTES))
            .get();
    PageHeader header = Util.readPageHeader(in);
    position += in.getCount();
    int size = header.getCompressed_page_size();
    int plainSize = header.getUncompressed_page_size();

    if (size < 0
        || size > fileLength - position
        || plainSize < 0
        || plainSize > Math.max(64 << 20, chunk.getTotal_uncompressed_size())) {
      throw new IOException("a page has an impossible size");
    }
    stored.clear();
    file.readFully(position, stored.reserve(size), 0, size);
    stored.setLength(size);
    position += size;
    if (header.isSetCrc() && header.getCrc() != checksum(stored)) {
      throw new IOException("a page does not fit its checksum");
    }
    content.clear();
    ByteSlice rest = stored.slice();
    DataPageHeaderV2 second = header.getData_page_header_v2();
    if (second != null) {
      // Its levels are never compressed.
      PlainValues.take(
              rest,
              Math.max(
                  0,
                  second.getRepetition_levels_byte_length()
                      + second.getDefinition_levels_byte_length()),
              new ByteSlice())
          .copyTo(content);
    }
    PageCodec.decompress(
        second == null || second.isIs_compressed()
            ? chunk.getCodec()
            : CompressionCodec.UNCOMPRESSED,
        rest,
        plainSize - content.length(),
        content);
    return header;
  }

  /** The page, decompressed, in an array with eight bytes to spare. */
  ByteSlice content() {
    return content.slice();
  }

  static int checksum(ByteBuilder page) {
    CRC32 crc = new CRC32();
    crc.update(page.array(), 0, page.length());
    return (int) crc.getValue();
  }
}
