package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import java.util.Arrays;

/** Prints one cell of text, in quotes where RFC 4180 or a reader needs them. */
final class CellPrinter {
  static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private static final byte[] HIVE_NULL = NullCells.HIVE.getBytes(UTF_8);

  private final byte[] nullText;
  private final int separator;
  private final boolean alone;

  /** {@code alone} says that the cell is all of its row. */
  CellPrinter(String delimiter, String nullText, boolean alone) {
    this.nullText = nullText.getBytes(UTF_8);
    this.alone = alone;
    separator = delimiter.getBytes(UTF_8)[0] & 0xFF;
  }

  /** Marks the first of eight bytes that forces quotes, as {@link PackedBytes#find} does. */
  static long findSpecial(long word, int separator) {
    return PackedBytes.find(word, separator)
        | PackedBytes.find(word, '"')
        | PackedBytes.find(word, '\n')
        | PackedBytes.find(word, '\r');
  }

  void add(ByteSlice text, ByteBuilder out) {
    if (!needsQuotes(text)) {
      text.copyTo(out);
      return;
    }
    out.add('"');
    int from = text.from;
    for (int quote = nextQuote(text, from); quote < text.to; quote = nextQuote(text, quote + 1)) {
      // The quote ends one piece and starts the next, which doubles it.
      out.add(text.array, from, quote + 1);
      from = quote;
    }
    out.add(text.array, from, text.to);
    out.add('"');
  }

  /** The place of the next quote, or one at or past the end. */
  private static int nextQuote(ByteSlice text, int at) {
    for (; at < text.to && at <= text.array.length - Long.BYTES; at += Long.BYTES) {
      long quotes = PackedBytes.find(PackedBytes.get(text.array, at), '"');
      if (quotes != 0) {
        return at + (Long.numberOfTrailingZeros(quotes) >>> 3);
      }
    }
    while (at < text.to && text.array[at] != '"') {
      at++;
    }
    return at;
  }

  private boolean needsQuotes(ByteSlice text) {
    byte[] bytes = text.array;
    for (int at = text.from; at < text.to; ) {
      int size = at <= bytes.length - Long.BYTES ? Math.min(Long.BYTES, text.to - at) : 1;
      long word = size == 1 ? bytes[at] & 0xFF : PackedBytes.get(bytes, at);
      if (Long.numberOfTrailingZeros(findSpecial(word, separator)) >>> 3 < size) {
        return true;
      }
      at += size;
    }
    // At the start of a line, a reader takes the mark for that of a file.
    int markEnd = text.from + BYTE_ORDER_MARK.length;
    return (text.length() == nullText.length && text.sameAs(nullText, 0, nullText.length))
        || (text.length() == HIVE_NULL.length && text.sameAs(HIVE_NULL, 0, HIVE_NULL.length))
        || (markEnd <= text.to
            && bytes[text.from] == BYTE_ORDER_MARK[0]
            && Arrays.equals(bytes, text.from, markEnd, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length))
        || (alone && text.toString().isBlank());
  }
}
