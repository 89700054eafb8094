package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/**
 * The finished pages of all the columns of a row group, in blocks that serve one group after
 * another.
 */
final class PageStore {
  private static final int BLOCK = 64 << 10;

  /** What a {@link Page} itself takes of the heap. */
  private static final int PAGE_OVERHEAD = 40;

  /** Where a page lies. Both sizes include its header. */
  record Page(long start, int storedBytes, int plainBytes) {}

  final CompressionCodec codec;
  private final List<byte[]> blocks = new ArrayList<>();
  private final ByteBuilder head = new ByteBuilder();
  private final ByteBuilder compressed = new ByteBuilder(0);
  private final CRC32 checksum = new CRC32();
  private long length;
  private long pages;

  PageStore(CompressionCodec codec) {
    this.codec = codec;
  }

  /** Compresses a page, and completes its header. */
  Page add(PageHeader header, ByteSlice content) throws IOException {
    boolean isIndexed =
        header.isSetData_page_header()
            && header.getData_page_header().getEncoding() == Encoding.RLE_DICTIONARY;
    ByteSlice stored = PageCodec.compress(codec, content, isIndexed, compressed);
    checksum.reset();
    checksum.update(stored.array, stored.from, stored.length());
    header
        .setUncompressed_page_size(content.length())
        .setCompressed_page_size(stored.length())
        .setCrc((int) checksum.getValue());
    head.clear();
    Util.writePageHeader(header, head.asStream());
    Page page = new Page(length, head.length() + stored.length(), head.length() + content.length());
    append(head.slice());
    append(stored);
    pages++;
    return page;
  }

  private void append(ByteSlice bytes) {
    for (int from = bytes.from; from < bytes.to; ) {
      if (length / BLOCK == blocks.size()) {
        blocks.add(new byte[BLOCK]);
      }
      int at = (int) (length % BLOCK);
      int step = Math.min(bytes.to - from, BLOCK - at);
      System.arraycopy(bytes.array, from, blocks.get((int) (length / BLOCK)), at, step);
      from += step;
      length += step;
    }
  }

  void copy(Page page, OutputStream out) throws IOException {
    long end = page.start() + page.storedBytes();
    for (long from = page.start(); from < end; ) {
      int at = (int) (from % BLOCK);
      int step = (int) Math.min(end - from, BLOCK - at);
      out.write(blocks.get((int) (from / BLOCK)), at, step);
      from += step;
    }
  }

  long heldBytes() {
    return length + PAGE_OVERHEAD * pages;
  }

  void clear() {
    length = 0;
    pages = 0;
  }
}
