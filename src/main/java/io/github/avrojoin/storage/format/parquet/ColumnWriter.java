package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.data.row.Types;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/** Gathers one column's values, and turns them into the pages of a chunk. */
final class ColumnWriter implements Shredder {
  private static final int MOST_DICTIONARY_BYTES = 1 << 20;

  /** A larger table would leave the processor's cache, and cost more time than it saves room. */
  private static final int MOST_DICTIONARY_VALUES = 16_000;

  private static final int VARINT = -1;
  private static final int SIZED = -2;

  /** A dictionary is given up if more of the first page's values than this are distinct. */
  private static final double MOST_DISTINCT = 0.6;

  /** The buffers that the columns of a file share, since they finish their pages in turn. */
  static final class Scratch {
    final ByteBuilder page = new ByteBuilder();
    final ByteBuilder compressed = new ByteBuilder();
    final ValueSpans values = new ValueSpans();
  }

  private final Nesting.Leaf leaf;
  private final int definition;
  private final boolean repeats;
  private final boolean isUnion;
  private final int nullBranch;
  private final ValueEncoders.Encoder encoder;

  /** The size of each encoded value, or how to find it. */
  private final int size;

  private final ValueSpans batch = new ValueSpans();
  private int[] indexes = {};
  private int pageValues;
  private boolean indexing;
  private final CompressionCodec codec;
  private final Scratch scratch;
  private final ByteBuilder plain = new ByteBuilder(0);
  private int[] definitions = new int[16];
  private int[] repetitions;
  private int entries;
  private int pageNulls;
  private boolean wantsDictionary;
  private Chunk chunk;

  /** What has been finished of the current row group. */
  private final class Chunk {
    final List<byte[]> pages = new ArrayList<>();
    final Set<Encoding> encodings = EnumSet.of(Encoding.RLE);
    final ColumnBounds bounds = new ColumnBounds(leaf.type());
    final ColumnDictionary dictionary = new ColumnDictionary();
    long entries;
    long nulls;
    long storedBytes;
    long plainBytes;
  }

  /** {@code type} may be a union with null, if the leaf itself is optional. */
  ColumnWriter(
      Nesting.Leaf leaf,
      Schema type,
      ValueDecoders.Calendars calendars,
      CompressionCodec codec,
      Scratch scratch) {
    this.leaf = leaf;
    this.codec = codec;
    this.scratch = scratch;
    definition = leaf.definition();
    repeats = leaf.repetition() > 0;
    repetitions = new int[repeats ? definitions.length : 0];
    isUnion = type.isUnion();
    nullBranch =
        Types.branches(type).stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
    encoder = ValueEncoders.of(Types.valueType(type), leaf, calendars);
    size = sizeOf(Types.valueType(type));
    wantsDictionary = leaf.type().getType() != Type.BOOLEAN;
    indexing = wantsDictionary;
    chunk = new Chunk();
  }

  private static int sizeOf(Schema type) {
    return switch (type.getType()) {
      case INT, LONG, ENUM -> VARINT;
      case STRING, BYTES -> SIZED;
      case BOOLEAN -> 1;
      case FLOAT -> Float.BYTES;
      case DOUBLE -> Double.BYTES;
      case FIXED -> type.getFixedSize();
      default -> 0;
    };
  }

  @Override
  public void write(ByteSlice in, int repetition) {
    if ((isUnion ? in.takeInt() : 0) == nullBranch) {
      writeAbsent(definition - 1, repetition);
    } else {
      addLevels(definition, repetition);
      int start = in.from;
      in.from = endOf(in.array, start);
      batch.add(start, in.from);
    }
  }

  @Override
  public void writeField(byte[] rows, int[] places, int count) {
    batch.reserve(count);
    definitions =
        definitions.length < entries + count
            ? Arrays.copyOf(definitions, 2 * (entries + count))
            : definitions;
    int[] starts = batch.starts;
    int[] ends = batch.ends;
    int values = 0;
    for (int row = 0; row < count; row++) {
      int at = places[row];
      boolean isNull = (isUnion ? rows[at++] >> 1 : 0) == nullBranch;
      definitions[entries + row] = isNull ? definition - 1 : definition;
      if (!isNull) {
        starts[values] = at;
        at = endOf(rows, at);
        ends[values++] = at;
      }
      places[row] = at;
    }
    batch.count = values;
    entries += count;
    pageNulls += count - values;
  }

  private int endOf(byte[] rows, int at) {
    if (size >= 0) {
      return at + size;
    }
    if (size == VARINT) {
      int end =
          at
              + (Long.numberOfTrailingZeros(~PackedBytes.get(rows, at) & PackedBytes.HIGH_BITS)
                  >>> 3);
      return rows[end] < 0 ? end + 2 : end + 1;
    }
    if (rows[at] >= 0) {
      return at + 1 + (rows[at] >> 1);
    }
    ByteSlice in = new ByteSlice().set(rows, at, rows.length);
    int length = in.takeInt();
    return in.from + length;
  }

  /** Takes in the values that it has been shown of a batch of rows. */
  void endBatch(byte[] rows) {
    batch.bytes = rows;
    if (indexing) {
      indexes =
          indexes.length < pageValues + batch.count
              ? Arrays.copyOf(indexes, 2 * (pageValues + batch.count))
              : indexes;
      chunk.dictionary.index(batch, indexes, pageValues);
    } else {
      encoder.addAll(batch, plain);
    }
    pageValues += batch.count;
    batch.count = 0;
  }

  /** Notes that the column, or something above it, is null or empty. */
  void writeAbsent(int definedUpTo, int repetition) {
    pageNulls++;
    addLevels(definedUpTo, repetition);
  }

  private void addLevels(int defined, int repetition) {
    if (entries == definitions.length) {
      definitions = Arrays.copyOf(definitions, 2 * entries);
      repetitions = Arrays.copyOf(repetitions, repeats ? 2 * entries : 0);
    }
    if (repeats) {
      repetitions[entries] = repetition;
    }
    definitions[entries++] = defined;
  }

  /** What the finished pages and the dictionary take in memory. */
  long heldBytes() {
    return chunk.storedBytes + chunk.dictionary.bytes() + 100L * chunk.dictionary.size();
  }

  void finishPage() throws IOException {
    if (entries == 0) {
      return;
    }
    ByteBuilder page = scratch.page;
    page.clear();
    encodeLevels(repetitions, leaf.repetition(), page);
    encodeLevels(definitions, definition, page);
    Encoding encoding = encodeValues(pageValues, page);
    chunk.encodings.add(encoding);
    chunk.pages.add(
        compress(
            page,
            PageType.DATA_PAGE,
            header ->
                header.setData_page_header(
                    new DataPageHeader(entries, encoding, Encoding.RLE, Encoding.RLE))));
    chunk.entries += entries;
    chunk.nulls += pageNulls;
    entries = 0;
    pageNulls = 0;
    pageValues = 0;
    plain.clear();
    indexing =
        wantsDictionary
            && chunk.dictionary.bytes() < MOST_DICTIONARY_BYTES
            && chunk.dictionary.size() < MOST_DICTIONARY_VALUES;
  }

  private void encodeLevels(int[] levels, int greatest, ByteBuilder page) {
    if (greatest > 0) {
      int start = page.length();
      page.addLittleEndian(0, Integer.BYTES);
      Hybrid.encode(levels, entries, Hybrid.width(greatest), page);
      ByteBuffer.wrap(page.array())
          .order(ByteOrder.LITTLE_ENDIAN)
          .putInt(start, page.length() - start - Integer.BYTES);
    }
  }

  private Encoding encodeValues(int count, ByteBuilder page) {
    ColumnDictionary dictionary = chunk.dictionary;
    if (indexing && count > 0) {
      wantsDictionary =
          chunk.encodings.contains(Encoding.RLE_DICTIONARY)
              || dictionary.size() <= MOST_DISTINCT * count;
      if (wantsDictionary) {
        int width = Math.max(1, Hybrid.width(dictionary.size() - 1));
        page.add(width);
        Hybrid.encode(indexes, count, width, page);
        return Encoding.RLE_DICTIONARY;
      }
      ValueSpans distinct = dictionary.values();
      scratch.values.bytes = distinct.bytes;
      scratch.values.count = 0;
      for (int i = 0; i < count; i++) {
        scratch.values.add(distinct.starts[indexes[i]], distinct.ends[indexes[i]]);
      }
      encoder.addAll(scratch.values, plain);
    }
    plain.reserve(Long.BYTES);
    chunk.bounds.add(plain.slice(), count);
    if (leaf.type().getType() == Type.BOOLEAN) {
      for (int from = 0; from < count; from += Byte.SIZE) {
        int bits = 0;
        for (int i = Math.min(count, from + Byte.SIZE) - 1; i >= from; i--) {
          bits = bits << 1 | (plain.array()[i] == 0 ? 0 : 1);
        }
        page.add(bits);
      }
    } else {
      page.add(plain);
    }
    return Encoding.PLAIN;
  }

  private byte[] compress(ByteBuilder page, PageType type, Consumer<PageHeader> details)
      throws IOException {
    ByteBuilder compressed = scratch.compressed;
    PageCodec.compress(codec, page, compressed);
    PageHeader header =
        new PageHeader(type, page.length(), compressed.length())
            .setCrc(ChunkPages.checksum(compressed));
    details.accept(header);
    ByteBuilder head = new ByteBuilder(64);
    Util.writePageHeader(header, head.asStream());
    byte[] stored = Arrays.copyOf(head.array(), head.length() + compressed.length());
    System.arraycopy(compressed.array(), 0, stored, head.length(), compressed.length());
    chunk.storedBytes += stored.length;
    chunk.plainBytes += (long) head.length() + page.length();
    return stored;
  }

  /** Writes the chunk, which will lie at this offset, and starts the next. */
  ColumnChunk finishChunk(OutputStream out, long offset) throws IOException {
    finishPage();
    byte[] dictionaryPage = {};
    if (chunk.encodings.contains(Encoding.RLE_DICTIONARY)) {
      ByteBuilder values = scratch.page;
      values.clear();
      encoder.addAll(chunk.dictionary.values(), values);
      int distinct = chunk.dictionary.size();
      values.reserve(Long.BYTES);
      chunk.bounds.add(values.slice(), distinct);
      chunk.encodings.add(Encoding.PLAIN);
      dictionaryPage =
          compress(
              values,
              PageType.DICTIONARY_PAGE,
              header ->
                  header.setDictionary_page_header(
                      new DictionaryPageHeader(distinct, Encoding.PLAIN)));
    }
    out.write(dictionaryPage);
    for (byte[] page : chunk.pages) {
      out.write(page);
    }
    ColumnMetaData metadata =
        new ColumnMetaData(
                leaf.type().getType(),
                List.copyOf(chunk.encodings),
                leaf.path(),
                codec,
                chunk.entries,
                chunk.plainBytes,
                chunk.storedBytes,
                offset + dictionaryPage.length)
            .setStatistics(chunk.bounds.statistics(chunk.nulls));
    if (dictionaryPage.length > 0) {
      metadata.setDictionary_page_offset(offset);
    }
    chunk = new Chunk();
    indexing = wantsDictionary;
    return new ColumnChunk(0).setMeta_data(metadata);
  }
}
