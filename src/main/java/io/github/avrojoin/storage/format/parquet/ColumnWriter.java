package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Constant;
import io.github.avrojoin.data.batch.Dictionary;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.MalformedRowException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;

/**
 * Turns one column's values into the pages of one chunk after another. A chunk starts with a
 * dictionary, and goes on in plain values once that does not pay.
 */
final class ColumnWriter {
  /** A larger table would leave the processor's cache, and cost more time than it saves room. */
  private static final int MOST_DICTIONARY_VALUES = 32_000;

  /**
   * A dictionary is judged after so many runs of equal values. Runs do not speak for it, since the
   * codec finds those too.
   */
  private static final int SAMPLE_RUNS = 4096;

  /** The share of new values in such a sample of a column that draws evenly on 40,000. */
  private static final double MOST_DISTINCT_IN_SAMPLE = 0.95;

  /** The share for a chunk of one page, where no more values will come to use the dictionary. */
  private static final double MOST_DISTINCT_IN_CHUNK = 0.6;

  /** The buffers that the columns of a file share, since they work in turn. */
  static final class Scratch {
    final Flat encoded = new Flat();
    final Flat decoded = new Flat();
    private final Flat present = new Flat();
    private final Flat stored = new Flat();
    private final ByteBuilder page = new ByteBuilder();
    private int[] positions = {};
    private int[] zeros = {};

    private int[] positions(int count) {
      positions = positions.length < count ? new int[count] : positions;
      return positions;
    }

    private int[] zeros(int count) {
      zeros = zeros.length < count ? new int[count] : zeros;
      return zeros;
    }
  }

  /** The state of the current row group. */
  private final class Chunk {
    final List<PageStore.Page> pages = new ArrayList<>();
    final ColumnBounds bounds = new ColumnBounds(leaf.type());
    boolean isIndexing = leaf.type().getType() != Type.BOOLEAN;
    boolean hasIndexedPage;
    int sampledRuns;
    long entries;
    long values;
  }

  final Levels definitions;
  final Levels repetitions;
  private final Nesting.Leaf leaf;
  private final ValueEncoders.Encoder encoder;
  private final WriteLimits limits;
  private final PageStore store;
  private final Scratch scratch;
  private final PlainPage plain;
  private final CodeTable codeTable = new CodeTable();
  private ColumnDictionary dictionary = new ColumnDictionary();
  private int[] indexes = {};
  private int indexCount;
  private Chunk chunk;

  ColumnWriter(
      Nesting.Leaf leaf,
      ValueEncoders.Encoder encoder,
      WriteLimits limits,
      PageStore store,
      Scratch scratch) {
    this.leaf = leaf;
    this.encoder = encoder;
    this.limits = limits;
    this.store = store;
    this.scratch = scratch;
    definitions = new Levels(leaf.definition());
    repetitions = new Levels(leaf.repetition());
    plain = new PlainPage(leaf.type(), limits.pageBytes());
    chunk = new Chunk();
  }

  /** Adds the rows of a column that is not nested. */
  void add(Vector values) throws IOException {
    if (chunk.isIndexing && values instanceof Constant constant) {
      addCoded(constant.value(), scratch.zeros(values.size()), values.size());
    } else if (chunk.isIndexing
        && values instanceof Dictionary coded
        && coded.entries().size() <= limits.dictionaryBytes() / 16) {
      addCoded(coded.entries(), coded.codes(), values.size());
    } else {
      addValues(withoutNulls(values.flat()));
    }
  }

  private Flat withoutNulls(Flat values) {
    int count = values.size();
    if (!values.hasNulls) {
      definitions.addGreatest(count);
      return values;
    }
    int[] positions = scratch.positions(count);
    int first = definitions.count();
    int present = findPresent(values.nulls, count, positions, definitions.extend(count), first);
    checkNulls(count - present);
    return scratch.present.gather(values, positions, present);
  }

  private static int findPresent(
      boolean[] nulls, int count, int[] positions, int[] levels, int firstLevel) {
    int present = 0;
    for (int row = 0; row < count; row++) {
      int defined = nulls[row] ? 0 : 1;
      levels[firstLevel + row] = defined;
      positions[present] = row;
      present += defined;
    }
    return present;
  }

  private void checkNulls(int nulls) {
    if (nulls > 0 && leaf.definition() == 0) {
      throw new MalformedRowException("a column has a null where none can be");
    }
  }

  private void addCoded(Flat entries, int[] codes, int count) throws IOException {
    reserveIndexes(count);
    int[] fresh = scratch.positions(count);
    int found = codeTable.findNew(entries, codes, count, fresh);
    if (found > 0) {
      dictionary.index(
          encoder.encode(scratch.present.gather(entries, fresh, found), scratch.stored),
          indexes,
          indexCount);
      codeTable.learn(fresh, found, indexes, indexCount);
    }
    codeTable.translate(codes, count, indexes, indexCount);
    int present = count;
    if (codeTable.hasNull()) {
      int first = definitions.count();
      present = CodeTable.dropNulls(indexes, indexCount, count, definitions.extend(count), first);
      checkNulls(count - present);
    } else {
      definitions.addGreatest(count);
    }
    indexCount += present;
    // So few entries tell more than a sample, which takes values that recur in a long cycle for
    // distinct.
    if (entries.size() > MOST_DICTIONARY_VALUES) {
      sample(present);
    }
    endBatch(present);
  }

  /** Adds the values of whole rows, without nulls, after their levels. */
  void addValues(Flat values) throws IOException {
    int count = values.size();
    if (count > 0 && chunk.isIndexing) {
      reserveIndexes(count);
      dictionary.index(encoder.encode(values, scratch.stored), indexes, indexCount);
      indexCount += count;
      sample(count);
    } else if (count > 0) {
      addPlain(encoder.encode(values, scratch.stored));
    }
    endBatch(count);
  }

  private void addPlain(Flat stored) {
    chunk.bounds.add(stored);
    plain.add(stored);
  }

  private void reserveIndexes(int more) {
    if (indexes.length < indexCount + more) {
      indexes = Arrays.copyOf(indexes, Math.max(indexCount + more, indexCount + indexCount / 2));
    }
  }

  /** Counts the runs in the latest indexes, and judges the dictionary once they are enough. */
  private void sample(int latest) throws IOException {
    if (chunk.hasIndexedPage || chunk.sampledRuns >= SAMPLE_RUNS) {
      return;
    }
    for (int i = indexCount - latest; i < indexCount; i++) {
      chunk.sampledRuns += i == 0 || indexes[i] != indexes[i - 1] ? 1 : 0;
    }
    if (chunk.sampledRuns >= SAMPLE_RUNS
        && dictionary.size() > MOST_DISTINCT_IN_SAMPLE * chunk.sampledRuns) {
      stopIndexing();
    }
  }

  private void endBatch(int values) throws IOException {
    chunk.values += values;
    boolean isFull = definitions.count() >= limits.pageEntries();
    if (chunk.isIndexing
        && (dictionary.size() > MOST_DICTIONARY_VALUES
            || dictionary.heldBytes() > limits.dictionaryBytes()
            || (isFull && isFirstPageAbove(MOST_DISTINCT_IN_SAMPLE)))) {
      stopIndexing();
    }
    if (isFull || plain.length() >= limits.pageBytes()) {
      finishPage();
    }
  }

  private boolean isFirstPageAbove(double shareOfDistinct) {
    return !chunk.hasIndexedPage && dictionary.size() > shareOfDistinct * indexCount;
  }

  /**
   * If no page needs the dictionary yet, the indexes become plain values, unless repeats would make
   * those too large.
   */
  private void stopIndexing() throws IOException {
    chunk.isIndexing = false;
    if (!chunk.hasIndexedPage) {
      Flat values = scratch.present.gather(dictionary.values(scratch.stored), indexes, indexCount);
      if (plain.sizeOf(values) <= Math.max(4L * limits.pageBytes(), 2 * dictionary.heldBytes())) {
        addPlain(values);
        indexCount = 0;
        clearDictionary();
        return;
      }
    }
    finishPage();
  }

  private void clearDictionary() {
    codeTable.clear();
    if (dictionary.heldBytes() > limits.dictionaryBytes()) {
      dictionary = new ColumnDictionary();
    } else {
      dictionary.clear();
    }
  }

  private void finishPage() throws IOException {
    int entries = definitions.count();
    if (entries == 0) {
      return;
    }
    ByteBuilder page = scratch.page;
    page.clear();
    repetitions.finish(page);
    definitions.finish(page);
    boolean isIndexed = indexCount > 0;
    if (isIndexed) {
      int width = Math.max(1, Hybrid.width(dictionary.size() - 1));
      page.add(width);
      Hybrid.encode(indexes, indexCount, width, page);
    }
    DataPageHeader header =
        new DataPageHeader(
            entries,
            isIndexed ? Encoding.RLE_DICTIONARY : Encoding.PLAIN,
            Encoding.RLE,
            Encoding.RLE);
    chunk.pages.add(
        store.add(
            new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(header),
            isIndexed ? page.slice() : plain.after(page)));
    chunk.hasIndexedPage |= isIndexed;
    chunk.entries += entries;
    indexCount = 0;
    plain.clear();
  }

  private PageStore.Page dictionaryPage() throws IOException {
    addPlain(dictionary.values(scratch.stored));
    scratch.page.clear();
    PageStore.Page page =
        store.add(
            new PageHeader()
                .setType(PageType.DICTIONARY_PAGE)
                .setDictionary_page_header(
                    new DictionaryPageHeader(dictionary.size(), Encoding.PLAIN)),
            plain.after(scratch.page));
    plain.clear();
    clearDictionary();
    return page;
  }

  /** Writes the chunk, which will lie at this offset, and starts the next. */
  ColumnMetaData finishChunk(OutputStream out, long offset) throws IOException {
    if (chunk.isIndexing && isFirstPageAbove(MOST_DISTINCT_IN_CHUNK)) {
      stopIndexing();
    }
    finishPage();
    ColumnMetaData metadata =
        new ColumnMetaData(
            leaf.type().getType(),
            List.of(Encoding.PLAIN, Encoding.RLE),
            leaf.path(),
            store.codec,
            chunk.entries,
            0,
            0,
            offset);
    if (chunk.hasIndexedPage) {
      chunk.pages.add(0, dictionaryPage());
      metadata
          .setEncodings(List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY))
          .setDictionary_page_offset(offset)
          .setData_page_offset(offset + chunk.pages.get(0).storedBytes());
    }
    for (PageStore.Page page : chunk.pages) {
      store.copy(page, out);
      metadata.setTotal_compressed_size(metadata.getTotal_compressed_size() + page.storedBytes());
      metadata.setTotal_uncompressed_size(
          metadata.getTotal_uncompressed_size() + page.plainBytes());
    }
    metadata.setStatistics(chunk.bounds.statistics(chunk.entries - chunk.values));
    chunk = new Chunk();
    return metadata;
  }
}
