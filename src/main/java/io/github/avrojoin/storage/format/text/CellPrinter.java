package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import io.github.avrojoin.storage.format.TextStyle;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Prints cells of text, in quotes where RFC 4180 or a reader needs them. For one thread. */
final class CellPrinter {
  static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

  private static final byte[] HIVE_NULL = NullCells.HIVE.getBytes(UTF_8);

  private final byte[] nullText;
  private final int separator;
  private final long separators;
  private final boolean first;
  private final boolean alone;
  private final @Nullable Formulas formulas;
  private final ByteSlice cell = new ByteSlice();

  /** {@code first} says that the cell starts its row, and {@code alone} that it is all of it. */
  CellPrinter(TextStyle style, @Nullable Formulas formulas, boolean first, boolean alone) {
    nullText = style.nullText().getBytes(UTF_8);
    separator = style.delimiter().getBytes(UTF_8)[0] & 0xFF;
    separators = separator * PackedBytes.ONES;
    this.formulas = formulas;
    this.first = first;
    this.alone = alone;
  }

  /** The cells for some text: the vector itself if that needs no change, and else {@code into}. */
  Flat print(Flat text, Flat into) {
    int rows = text.size();
    int special = nextSpecial(text, 0);
    if (special == rows) {
      return text;
    }
    ByteBuilder out = into.reset(rows, false).start(0);
    for (int row = 0; row < rows; row++) {
      into.starts[row] = out.length();
      if (row < special) {
        out.add(text.bytes, text.starts[row], text.ends[row]);
      } else {
        if (text.nulls[row]) {
          out.add(nullText);
        } else {
          add(text.get(row, cell), out);
        }
        special = nextSpecial(text, row + 1);
      }
      into.ends[row] = out.length();
    }
    into.end(rows - 1);
    return into;
  }

  /** The first row from this one on whose cell may differ from its text, or the number of rows. */
  private int nextSpecial(Flat text, int row) {
    if (formulas != null) {
      return row;
    }
    byte[] bytes = text.bytes;
    int[] starts = text.starts;
    int[] ends = text.ends;
    boolean[] nulls = text.nulls;
    int rows = text.size();
    int nullLength = nullText.length;
    for (; row < rows; row++) {
      if (nulls[row]) {
        if (nullLength > 0) {
          break;
        }
        continue;
      }
      int start = starts[row];
      int length = ends[row] - start;
      byte initial = bytes[start];
      if (hasSuspect(bytes, start, length)
          || initial == '\\'
          || (length == nullLength && (length == 0 || initial == nullText[0]))
          || (first
              && (initial == BYTE_ORDER_MARK[0] || (alone && (initial <= ' ' || length == 0))))) {
        break;
      }
    }
    return row;
  }

  /** Looks at sixteen bytes at a step, so that most cells take one whatever their length. */
  private boolean hasSuspect(byte[] bytes, int at, int length) {
    while (true) {
      int low = Long.numberOfTrailingZeros(findSuspect(PackedBytes.get(bytes, at)));
      int high = Long.numberOfTrailingZeros(findSuspect(PackedBytes.get(bytes, at + Long.BYTES)));
      int plain = (low + (high & -(low >>> 6))) >>> 3;
      if (plain >= length || plain < Flat.SPARE_BYTES) {
        return plain < length;
      }
      at += plain;
      length -= plain;
    }
  }

  /**
   * Marks the first separator, quote or control character, which is quicker to tell than one that
   * forces quotes.
   */
  private long findSuspect(long word) {
    // Flipping the second bit swaps the quote with the space, which puts it next to the control
    // characters.
    long swapped = word ^ (2 * PackedBytes.ONES);
    long differences = word ^ separators;
    return (((swapped - (' ' + 1) * PackedBytes.ONES) & ~swapped)
            | ((differences - PackedBytes.ONES) & ~differences))
        & PackedBytes.HIGH_BITS;
  }

  /** Marks the first of eight bytes that forces quotes, as {@link PackedBytes#find} does. */
  private long findSpecial(long word) {
    return PackedBytes.find(word, separator)
        | PackedBytes.find(word, '"')
        | PackedBytes.find(word, '\n')
        | PackedBytes.find(word, '\r');
  }

  /** Appends the cell for a text that is not null. */
  void add(ByteSlice value, ByteBuilder out) {
    ByteSlice text = formulas == null ? value : formulas.defuse(value);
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
      if (Long.numberOfTrailingZeros(findSpecial(word)) >>> 3 < size) {
        return true;
      }
      at += size;
    }
    // At the start of a line, a reader takes the mark for that of a file.
    int markEnd = text.from + BYTE_ORDER_MARK.length;
    return (text.length() == nullText.length && text.sameAs(nullText, 0, nullText.length))
        || (text.length() == HIVE_NULL.length && text.sameAs(HIVE_NULL, 0, HIVE_NULL.length))
        || (first
            && markEnd <= text.to
            && bytes[text.from] == BYTE_ORDER_MARK[0]
            && Arrays.equals(bytes, text.from, markEnd, BYTE_ORDER_MARK, 0, BYTE_ORDER_MARK.length))
        || (alone && text.toString().isBlank());
  }
}
