package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.MalformedRowException;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.util.zip.CRC32;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/**
 * The pages of one column of one row group. A page's content is read and checked only if it is
 * asked for.
 */
final class ChunkPages {
  /** A larger page is decompressed as a stream. */
  private static final int MOST_WHOLE_BYTES = 16 << 20;

  static final int PIECE_BYTES = 4 << 20;
  private static final int HEADER_BYTES = 256;
  private static final int STREAM_BYTES = 64 << 10;

  /** A page's header, and where its content lies. */
  record Page(PageHeader header, long offset) {
    int size() {
      return header.getUncompressed_page_size();
    }

    int storedSize() {
      return header.getCompressed_page_size();
    }

    boolean isHuge() {
      return Math.max(size(), storedSize()) > MOST_WHOLE_BYTES;
    }

    boolean hasData() {
      return header.getType() == PageType.DATA_PAGE || header.getType() == PageType.DATA_PAGE_V2;
    }

    /** Of a page that has data. */
    int entries() {
      return header.getType() == PageType.DATA_PAGE
          ? header.getData_page_header().getNum_values()
          : header.getData_page_header_v2().getNum_values();
    }

    Encoding encoding() {
      return header.getType() == PageType.DATA_PAGE
          ? header.getData_page_header().getEncoding()
          : header.getData_page_header_v2().getEncoding();
    }
  }

  private final FSDataInputStream file;
  private final long fileLength;
  private final ColumnMetaData chunk;
  private final ByteBuilder stored;
  private final FileCursor headers;

  /** {@code stored} is used only during a call. */
  ChunkPages(FSDataInputStream file, long fileLength, ColumnMetaData chunk, ByteBuilder stored) {
    this.file = file;
    this.fileLength = fileLength;
    this.chunk = chunk;
    this.stored = stored;
    headers = new FileCursor(file, Footer.start(chunk), fileLength, HEADER_BYTES);
  }

  Page next() throws IOException {
    Page page = new Page(Util.readPageHeader(headers), headers.position());
    if (page.storedSize() < 0
        || page.storedSize() > headers.left()
        || page.size() < 0
        || page.size() > Math.max(64 << 20, chunk.getTotal_uncompressed_size())) {
      throw new IOException("a page has an impossible size");
    }
    headers.seek(page.offset() + page.storedSize());
    return page;
  }

  /** The page's content, in {@code room} unless it is huge. */
  PageContent read(Page page, ByteBuilder room) throws IOException {
    DataPageHeaderV2 second = page.header().getData_page_header_v2();
    // Its levels are never compressed.
    int levels =
        second == null
            ? 0
            : Math.max(
                0,
                second.getRepetition_levels_byte_length()
                    + second.getDefinition_levels_byte_length());
    if (levels > Math.min(page.size(), page.storedSize())) {
      throw new MalformedRowException("a value runs past the end of its page");
    }
    CompressionCodec codec =
        second == null || second.isIs_compressed()
            ? chunk.getCodec()
            : CompressionCodec.UNCOMPRESSED;
    if (page.isHuge()) {
      if (page.header().isSetCrc()) {
        verify(page);
      }
      long values = page.offset() + levels;
      return new PageContent(
          new SequenceInputStream(
              new FileCursor(file, page.offset(), values, STREAM_BYTES),
              PageStreams.open(
                  codec,
                  new FileCursor(file, values, page.offset() + page.storedSize(), STREAM_BYTES),
                  page.size() - levels)),
          page.size());
    }
    ByteSlice rest = readStored(page);
    room.clear();
    room.reserve(page.size() + Flat.SPARE_BYTES);
    rest.take(levels, new ByteSlice()).copyTo(room);
    PageCodec.decompress(codec, rest, page.size() - levels, room);
    return new PageContent(room);
  }

  /** The same read brings the next page's header. */
  private ByteSlice readStored(Page page) throws IOException {
    int size = page.storedSize();
    int ahead =
        headers.position() == page.offset() + size
            ? (int) Math.min(HEADER_BYTES, headers.left())
            : 0;
    stored.clear();
    byte[] bytes = stored.reserve(size + ahead);
    new FileCursor(file, page.offset(), fileLength, 0).readNBytes(bytes, 0, size + ahead);
    if (ahead > 0) {
      headers.prime(bytes, size, ahead);
    }
    stored.setLength(size);
    if (page.header().isSetCrc()) {
      verify(page, checksum(stored));
    }
    return stored.slice();
  }

  /**
   * The checksum of a page's stored content, which must be the one in its header if that has one.
   * It reads every {@link #piece}.
   */
  int verify(Page page) throws IOException {
    CRC32 crc = new CRC32();
    for (int from = 0; from < page.storedSize(); from += PIECE_BYTES) {
      ByteSlice piece = piece(page, from);
      crc.update(piece.array, piece.from, piece.length());
    }
    verify(page, (int) crc.getValue());
    return (int) crc.getValue();
  }

  /** Up to {@link #PIECE_BYTES} of a page's stored content. */
  ByteSlice piece(Page page, int from) throws IOException {
    int size = Math.min(PIECE_BYTES, page.storedSize() - from);
    stored.clear();
    new FileCursor(file, page.offset() + from, fileLength, 0)
        .readNBytes(stored.reserve(size), 0, size);
    stored.setLength(size);
    return stored.slice();
  }

  private static void verify(Page page, int checksum) throws IOException {
    if (page.header().isSetCrc() && page.header().getCrc() != checksum) {
      throw new IOException("a page does not fit its checksum");
    }
  }

  static int checksum(ByteBuilder page) {
    CRC32 crc = new CRC32();
    crc.update(page.array(), 0, page.length());
    return (int) crc.getValue();
  }

  ByteSlice lastPiece() {
    return stored.slice();
  }
}
