package io.github.avrojoin.storage.format.parquet;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Dictionary;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Types;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the entries of one column of a row group. Pages whose entries are all passed over
 * are never read.
 */
final class ColumnReader implements Closeable {
  private static final int MOST_PAGE_VALUES = 1 << 26;
  private final Nesting.Leaf leaf;
  private final ValueDecoders.Decoder decoder;
  private final ByteBuilder storedPage;
  private final ByteBuilder room;
  private final boolean inLongs;
  private final int width;
  private final Flat stored = new Flat();
  private final Flat converted = new Flat();
  private final Dictionary coded = new Dictionary();
  private int[] definitions = {};
  private int[] repetitions = {};
  private int[] codes = {};
  private int defined;

  private @Nullable ChunkPages pages;
  private long entriesAfterPage;
  private ChunkPages.@Nullable Page dictionaryPage;
  private @Nullable PageDictionary dictionary;

  private ChunkPages.@Nullable Page page;
  private int leftInPage;

  /** The page's entries that were passed over, and that its decoders have yet to pass. */
  private int behind;

  private @Nullable PageContent content;
  private @Nullable HybridDecoder definitionLevels;
  private @Nullable HybridDecoder repetitionLevels;
  private @Nullable HybridDecoder indexes;
  private @Nullable PageValues values;

  ColumnReader(
      Nesting.Leaf leaf, Schema type, ValueDecoders.Calendars calendars, PageBuffers buffers) {
    this.leaf = leaf;
    decoder = ValueDecoders.of(leaf.type(), leaf.name(), Types.valueType(type), calendars);
    storedPage = buffers.stored;
    room = buffers.forColumn();
    inLongs = PageValues.areLongs(leaf.type());
    width = PlainValues.width(leaf.type());
  }

  Nesting.Leaf leaf() {
    return leaf;
  }

  static MalformedRowException misfit(boolean tooMany) {
    return new MalformedRowException(
        "a column has " + (tooMany ? "more" : "fewer") + " values than its row group has rows");
  }

  MalformedRowException impossibleNull() {
    return new MalformedRowException(
        "the column "
            + Display.quote(String.join(".", leaf.path()))
            + " has a null where none can be");
  }

  void start(FSDataInputStream file, long fileLength, ColumnMetaData chunk) {
    if (chunk.getType() != leaf.type().getType()) {
      throw new MalformedRowException("a column is not of the type that the schema says");
    }
    pages = new ChunkPages(file, fileLength, chunk, storedPage);
    entriesAfterPage = chunk.getNum_values();
    leftInPage = 0;
    dictionaryPage = null;
    dictionary = null;
  }

  boolean isExhausted() {
    return leftInPage == 0 && entriesAfterPage == 0;
  }

  /** How many entries can be taken at once: from one up to so many, and all of one page. */
  int available(int most) throws IOException {
    while (leftInPage == 0) {
      nextPage();
    }
    int count = Math.min(most, leftInPage);
    ChunkPages.Page current = requireNonNull(page);
    // Only the values themselves tell how much of such a page makes a batch.
    if (width < 0
        && !isIndexed()
        && (current.isHuge() || current.encoding() == Encoding.DELTA_BYTE_ARRAY)) {
      PageContent rest = catchUp();
      return values == null && rest.isWhole() && rest.held.isEmpty()
          ? count
          : values().fitting(count);
    }
    return count;
  }

  /** About how many bytes each of the available entries has. */
  int weight() throws IOException {
    ChunkPages.Page current = requireNonNull(page);
    return width >= 0
        ? width
        : isIndexed() ? dictionary().weight() : current.size() / current.entries();
  }

  private void nextPage() throws IOException {
    if (entriesAfterPage <= 0) {
      throw misfit(false);
    }
    ChunkPages.Page next = requireNonNull(pages).next();
    if (next.header().getType() == PageType.DICTIONARY_PAGE) {
      dictionaryPage = next;
      dictionary = null;
    } else if (next.hasData()) {
      if (next.entries() < 0 || next.entries() > Math.min(entriesAfterPage, MOST_PAGE_VALUES)) {
        throw new MalformedRowException("a page claims " + next.entries() + " values");
      }
      close();
      page = next;
      leftInPage = next.entries();
      entriesAfterPage -= leftInPage;
      behind = 0;
    }
  }

  private boolean isIndexed() {
    Encoding encoding = requireNonNull(page).encoding();
    return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
  }

  private PageDictionary dictionary() throws IOException {
    if (dictionary == null) {
      // Its entries outlive the page, so it has an array of its own.
      try (PageContent entries =
          dictionaryPage == null
              ? new PageContent(new ByteBuilder(Flat.SPARE_BYTES))
              : requireNonNull(pages).read(dictionaryPage, new ByteBuilder(0))) {
        dictionary =
            new PageDictionary(
                leaf,
                decoder,
                entries,
                dictionaryPage == null
                    ? 0
                    : dictionaryPage.header().getDictionary_page_header().getNum_values());
      }
    }
    return dictionary;
  }

  /** Passes over so many of the available entries. */
  void pass(int count) {
    leftInPage -= count;
    behind += count;
  }

  /** The values of so many of the available entries, with a null for each that has none. */
  Vector read(int count) throws IOException {
    catchUp();
    leftInPage -= count;
    readStored(count);
    if (isIndexed()) {
      PageDictionary entries = dictionary();
      entries.check(codes, defined);
      if (entries.isConverted) {
        if (defined < count) {
          Nulls.spread(codes, defined, definitions, leaf.definition(), count, entries.size);
        }
        System.arraycopy(codes, 0, coded.reset(entries.entries, count), 0, count);
        if (defined == count && !entries.hasNullValues) {
          coded.ruleOutNulls();
        }
        return coded;
      }
      Arrays.fill(codes, defined, count, 0);
      stored.gather(entries.entries, codes, count);
    }
    Flat result = decoder.decode(stored, defined, converted);
    if (defined < count) {
      Nulls.spread(result, defined, definitions, leaf.definition());
    }
    return result;
  }

  /** Whether some of the entries that were read last have no value. */
  boolean hadNulls(int count) {
    return defined < count;
  }

  /**
   * The levels of the entries that were read last. Definitions are set only if it {@link
   * #hadNulls}.
   */
  int[] definitions() {
    return definitions;
  }

  int[] repetitions() {
    return repetitions;
  }

  private PageContent catchUp() throws IOException {
    if (content == null) {
      content = open(requireNonNull(page));
    }
    while (behind > 0) {
      int count = Math.min(behind, Batch.MOST_ROWS);
      behind -= count;
      readStored(count);
    }
    return content;
  }

  private PageContent open(ChunkPages.Page data) throws IOException {
    PageContent opened = requireNonNull(pages).read(data, room);
    content = opened;
    if (data.header().getType() == PageType.DATA_PAGE) {
      DataPageHeader first = data.header().getData_page_header();
      repetitionLevels =
          levels(opened, first.getRepetition_level_encoding(), leaf.repetition(), data.entries());
      definitionLevels =
          levels(opened, first.getDefinition_level_encoding(), leaf.definition(), data.entries());
    } else {
      DataPageHeaderV2 second = data.header().getData_page_header_v2();
      repetitionLevels =
          levels(opened.take(second.getRepetition_levels_byte_length()), leaf.repetition());
      definitionLevels =
          levels(opened.take(second.getDefinition_levels_byte_length()), leaf.definition());
    }
    return opened;
  }

  private static @Nullable HybridDecoder levels(
      PageContent content, Encoding encoding, int greatest, int entries) throws IOException {
    if (greatest > 0 && encoding == Encoding.BIT_PACKED) {
      int bits = Hybrid.width(greatest);
      return HybridDecoder.ofBitPacked(
          content.take((int) (((long) entries * bits + 7) / 8)), bits, entries);
    }
    return greatest == 0 ? null : levels(content.take(-1), greatest);
  }

  private static @Nullable HybridDecoder levels(ByteSlice runs, int greatest) {
    return greatest == 0 ? null : new HybridDecoder(runs, Hybrid.width(greatest));
  }

  /** Reads the levels of some entries, and the codes or stored values of those that have one. */
  private void readStored(int count) throws IOException {
    if (codes.length < count) {
      codes = new int[count];
      definitions = new int[count];
      repetitions = new int[count];
    }
    if (repetitionLevels != null) {
      repetitionLevels.read(repetitions, count);
    }
    defined = count;
    if (definitionLevels != null && !definitionLevels.skipRun(leaf.definition(), count)) {
      definitionLevels.read(definitions, count);
      defined = Nulls.countDefined(definitions, leaf.definition(), count);
      if (defined < 0) {
        throw impossibleNull();
      }
    }
    if (!isIndexed()) {
      stored.reset(count, inLongs);
      if (defined > 0) {
        values().read(stored, defined);
      }
    } else if (defined > 0) {
      indexes().read(codes, defined);
    }
  }

  /** A page of nulls may have nothing after its levels, so this waits for the first value. */
  private PageValues values() throws IOException {
    if (values == null) {
      ChunkPages.Page data = requireNonNull(page);
      values = PageValues.of(leaf.type(), data.encoding(), requireNonNull(content), data.entries());
    }
    return values;
  }

  private HybridDecoder indexes() throws IOException {
    if (indexes == null) {
      ByteSlice rest = requireNonNull(content).all();
      indexes = new HybridDecoder(rest, rest.takeByte());
    }
    return indexes;
  }

  /** Ends the current page. */
  @Override
  public void close() throws IOException {
    PageContent open = content;
    content = null;
    indexes = null;
    values = null;
    if (open != null) {
      open.close();
    }
  }
}
