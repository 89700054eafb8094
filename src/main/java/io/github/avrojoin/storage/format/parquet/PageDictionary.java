package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.MalformedRowException;
import java.io.IOException;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/** The entries of a dictionary page, and after them a null if the column can have one. */
final class PageDictionary {
  /** A batch may be so many times too large if every row has the longest entry. */
  private static final int LEEWAY = 16;

  final Flat entries;

  /** Without the null, whose code this is. */
  final int size;

  /**
   * If not, an entry cannot be converted. They are then as stored, so that only a row that has it
   * fails.
   */
  final boolean isConverted;

  /** Whether a stored value is read as null, as those of the null type are. */
  final boolean hasNullValues;

  final int longest;
  private final int average;

  PageDictionary(Nesting.Leaf leaf, ValueDecoders.Decoder decoder, PageContent page, int size)
      throws IOException {
    ByteSlice content = page.all();
    int from = content.from;
    if (size < 0 || size > 8L * content.length()) {
      throw HybridDecoder.tooFew();
    }
    this.size = size;
    average = content.length() / Math.max(1, size);
    Flat stored = read(leaf, page);
    Flat converted = tryToConvert(decoder, stored);
    content.from = from;
    isConverted = converted != null;
    entries = converted != null ? converted : read(leaf, page);
    hasNullValues = entries.hasNulls;
    if (leaf.definition() > 0) {
      entries.setNull(size);
    }
    longest = entries.longest();
  }

  /** What a row counts for in the size of a batch. */
  int weight() {
    return Math.max(average, longest / LEEWAY);
  }

  private Flat read(Nesting.Leaf leaf, PageContent page) throws IOException {
    Flat stored =
        new Flat().reset(size + Math.min(1, leaf.definition()), PageValues.areLongs(leaf.type()));
    if (size > 0) {
      PageValues.of(leaf.type(), Encoding.PLAIN, page, size).read(stored, size);
    }
    return stored;
  }

  private @Nullable Flat tryToConvert(ValueDecoders.Decoder decoder, Flat stored) {
    try {
      return decoder.decode(stored, size, new Flat());
    } catch (RuntimeException unfit) {
      return null;
    }
  }

  void check(int[] codes, int count) {
    int last = size - 1;
    int outside = 0;
    for (int i = 0; i < count; i++) {
      outside |= codes[i] | (last - codes[i]);
    }
    if (outside < 0) {
      throw new MalformedRowException("a page refers to a value that its dictionary lacks");
    }
  }
}
