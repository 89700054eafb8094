package io.github.avrojoin.storage.format.parquet;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Types;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over one column of a row group. It encodes a page's or a dictionary's values at once, so
 * that putting a row together is only copying.
 */
final class ColumnReader implements Assembler, FieldReader {
  private static final int MOST_PAGE_VALUES = 1 << 26;

  /** Encoded values, one after another. The first is null. */
  private final class Values {
    final ByteBuilder bytes = new ByteBuilder(0);
    int[] starts = {0, 0};
    int count;
    int longest;

    void decode(ByteSlice plain, int values) {
      if (values > plain.length()) {
        throw new MalformedRowException("a page has fewer values than its header says");
      }
      count = values;
      starts = starts.length < values + 2 ? new int[values + 2] : starts;
      bytes.clear();
      bytes.add(encodedNull);
      longest = 1;
      for (int i = 1; i <= values; i++) {
        starts[i] = bytes.length();
        if (branch >= 0) {
          bytes.addLong(branch);
        }
        decoder.recode(plain, bytes);
        longest = Math.max(longest, bytes.length() - starts[i]);
      }
      starts[values + 1] = bytes.length();
      bytes.reserve(FieldValues.SPARE_BYTES);
      if (plain.from > plain.to) {
        throw new MalformedRowException("a page has fewer values than its header says");
      }
    }
  }

  private final Nesting.Leaf leaf;
  private final Recoder decoder;
  private final int branch;
  private final byte[] encodedNull;
  private final Values dictionary = new Values();
  private final Values page = new Values();
  private final ByteBuilder scratch = new ByteBuilder(0);
  private @Nullable ChunkPages pages;
  private long valuesLeft;
  private int[] definitions = {};
  private int[] repetitions = {};

  /** For each entry of the page, its place among the values. */
  private int[] places = {};

  private final FieldValues current = new FieldValues();
  private int rowsThatFit;
  private boolean hasNulls;
  private int count;
  private int at;

  /** {@code type} may be a union with null, if the leaf itself is optional. */
  ColumnReader(Nesting.Leaf leaf, Schema type, ValueDecoders.Calendars calendars) {
    this.leaf = leaf;
    Schema value = Types.valueType(type);
    decoder = ValueDecoders.of(leaf.type(), leaf.name(), value, calendars);
    branch = type.isUnion() ? type.getTypes().indexOf(value) : -1;
    encodedNull = type.isNullable() ? Types.encodedNull(type) : new byte[0];
  }

  Nesting.Leaf leaf() {
    return leaf;
  }

  void start(FSDataInputStream file, long fileLength, ColumnMetaData chunk) {
    if (chunk.getType() != leaf.type().getType()) {
      throw new MalformedRowException("a column is not of the type that the schema says");
    }
    pages = new ChunkPages(file, fileLength, chunk, pages);
    valuesLeft = chunk.getNum_values();
    dictionary.count = -1;
  }

  boolean isExhausted() {
    return at == count && valuesLeft == 0;
  }

  int definition() throws IOException {
    if (at == count) {
      nextPage();
    }
    return definitions[at];
  }

  /** At the end of the row group it is 0, as before a new row. */
  int repetition() throws IOException {
    if (at == count) {
      if (valuesLeft == 0) {
        return 0;
      }
      nextPage();
    }
    return repetitions[at];
  }

  /** Passes over an entry that only says that something above the column is null or empty. */
  void skip() throws IOException {
    if (at == count) {
      nextPage();
    }
    at++;
  }

  @Override
  public void read(ByteBuilder out) throws IOException {
    if (at == count) {
      nextPage();
    }
    int place = places[at++];
    if (place == 0) {
      requireOwnNull(at - 1);
    }
    out.add(current.bytes, current.starts[place], current.starts[place + 1]);
  }

  @Override
  public int available() throws IOException {
    if (at == count) {
      nextPage();
    }
    return Math.min(rowsThatFit, count - at);
  }

  @Override
  public FieldValues take(int rows) {
    for (int entry = at; hasNulls && entry < at + rows; entry++) {
      if (places[entry] == 0) {
        requireOwnNull(entry);
      }
    }
    current.places = places;
    current.first = at;
    at += rows;
    return current;
  }

  private void requireOwnNull(int entry) {
    if (leaf.type().getRepetition_type() != FieldRepetitionType.OPTIONAL
        || definitions[entry] != leaf.definition() - 1
        || (encodedNull.length == 0
            && !(leaf.type().isSetLogicalType() && leaf.type().getLogicalType().isSetUNKNOWN()))) {
      throw new MalformedRowException(
          "the column "
              + Display.quote(String.join(".", leaf.path()))
              + " has a null where none can be");
    }
  }

  private void nextPage() throws IOException {
    ChunkPages source = requireNonNull(pages);
    for (at = count = 0; count == 0; valuesLeft -= count) {
      if (valuesLeft <= 0) {
        throw new MalformedRowException("a column has fewer values than its row group has rows");
      }
      PageHeader header = source.next();
      ByteSlice content = source.content();
      if (header.getType() == PageType.DICTIONARY_PAGE) {
        int size = header.getDictionary_page_header().getNum_values();
        dictionary.decode(
            PlainValues.of(leaf.type(), Encoding.PLAIN, content, size, scratch), size);
      } else if (header.getType() == PageType.DATA_PAGE) {
        DataPageHeader data = header.getData_page_header();
        resize(data.getNum_values());
        readLevels(content, data.getRepetition_level_encoding(), leaf.repetition(), repetitions);
        readLevels(content, data.getDefinition_level_encoding(), leaf.definition(), definitions);
        readValues(content, data.getEncoding());
      } else if (header.getType() == PageType.DATA_PAGE_V2) {
        DataPageHeaderV2 data = header.getData_page_header_v2();
        resize(data.getNum_values());
        readLevels(
            content.take(data.getRepetition_levels_byte_length(), new ByteSlice()),
            leaf.repetition(),
            repetitions);
        readLevels(
            content.take(data.getDefinition_levels_byte_length(), new ByteSlice()),
            leaf.definition(),
            definitions);
        readValues(content, data.getEncoding());
      }
    }
  }

  private void resize(int entries) {
    if (entries < 0 || entries > Math.min(valuesLeft, MOST_PAGE_VALUES)) {
      throw new MalformedRowException("a page claims " + entries + " values");
    }
    count = entries;
    if (places.length < entries) {
      places = new int[entries];
      definitions = new int[leaf.definition() > 0 ? entries : 0];
      repetitions = new int[leaf.repetition() > 0 ? entries : 0];
    }
  }

  private void readLevels(ByteSlice content, Encoding encoding, int greatest, int[] into) {
    if (greatest > 0 && encoding == Encoding.BIT_PACKED) {
      // This early encoding has the most significant bit first.
      int width = Hybrid.width(greatest);
      ByteSlice packed =
          PlainValues.take(content, (int) (((long) count * width + 7) / 8), new ByteSlice());
      for (int i = 0; i < count; i++) {
        long bit = (long) i * width;
        into[i] =
            (int)
                (Long.reverseBytes(PackedBytes.get(packed.array, packed.from + (int) (bit / 8)))
                    << (bit % 8)
                    >>> -width);
      }
    } else if (greatest > 0) {
      readLevels(PlainValues.take(content, -1, new ByteSlice()), greatest, into);
    }
  }

  private void readLevels(ByteSlice levels, int greatest, int[] into) {
    if (greatest > 0) {
      Hybrid.decode(levels, Hybrid.width(greatest), into, count);
    }
  }

  private void readValues(ByteSlice content, Encoding encoding) throws IOException {
    int defined = leaf.definition() == 0 ? count : count(definitions, leaf.definition());
    hasNulls = defined < count;
    boolean indexed =
        defined > 0
            && (encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY);
    if (indexed) {
      Hybrid.decode(content, content.takeByte(), places, defined);
    } else {
      page.decode(PlainValues.of(leaf.type(), encoding, content, defined, scratch), defined);
    }
    Values values = indexed ? dictionary : page;
    current.bytes = values.bytes.array();
    current.starts = values.starts;
    // A dictionary's value may be in every row, while those of a page are in memory anyway.
    rowsThatFit = indexed ? Math.max(1, ParquetReader.BATCH_BYTES / values.longest) : count;
    spread(defined, indexed, values.count);
  }

  private int count(int[] levels, int wanted) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      found += levels[i] == wanted ? 1 : 0;
    }
    return found;
  }

  private void spread(int defined, boolean indexed, int distinct) {
    int[] places = this.places;
    int present = leaf.definition();
    // From the end, so that the indexes are spread out over the nulls in place.
    for (int i = count - 1, value = defined - 1; i >= 0; i--) {
      if (defined < count && definitions[i] != present) {
        places[i] = 0;
        continue;
      }
      int place = indexed ? places[value--] : value--;
      if (place < 0 || place >= distinct) {
        throw new MalformedRowException("a page refers to a value that its dictionary lacks");
      }
      places[i] = place + 1;
    }
  }
}
