package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.PackedBytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Guesses where the first row of a slice starts. No local rule can know it: the first line break
 * may lie within quotes. So the driver checks that each slice starts where the one before it ended.
 */
final class RowStart {
  private static final int QUOTE_SEARCH_BYTES = 256 << 10;

  private static final int PIECE_BYTES = 16 << 10;

  private RowStart() {}

  static long guess(FSDataInputStream in, long from, TextLayout layout) throws IOException {
    Dialect dialect = layout.dialect();
    Tokenizer lines = at(in, from - 1, Dialect.LINES);
    long lineStart = lines.next() ? lines.nextOffset() : from;
    in.seek(lineStart);
    if (dialect.quote().isEmpty() || !isAhead(dialect.quote().charAt(0), in)) {
      return lineStart;
    }

    // Suppose that the line starts within quotes: read it with the opening quote put back.
    ByteBuilder reopened = new ByteBuilder(QUOTE_SEARCH_BYTES + 2 * Long.BYTES);
    reopened.addText(dialect.quote());
    int opening = reopened.length();
    in.seek(lineStart);
    int ahead = in.readNBytes(reopened.array(), opening, QUOTE_SEARCH_BYTES);
    reopened.setLength(opening + ahead);
    Tokenizer inside =
        new Tokenizer(
            new ByteArrayInputStream(reopened.array(), 0, reopened.length()),
            lineStart - 1,
            dialect);
    if (!inside.next()
        || inside.flaw() != Tokenizer.Flaw.NONE
        || inside.cells() > layout.width() + 1) {
      return lineStart;
    }

    // That reading works. Take it unless the text up to its end also reads as clean rows.
    Tokenizer outside =
        new Tokenizer(
            new ByteArrayInputStream(reopened.array(), opening, ahead), lineStart, dialect);
    while (outside.nextOffset() < inside.nextOffset() && outside.next()) {
      boolean clean =
          outside.flaw() == Tokenizer.Flaw.NONE
              && (outside.isBlank() || outside.hasWidth(layout.width()));
      if (!clean || (!layout.strayQuotes() && outside.hasStrayQuote())) {
        return inside.nextOffset();
      }
    }
    return lineStart;
  }

  private static Tokenizer at(FSDataInputStream in, long offset, Dialect dialect)
      throws IOException {
    in.seek(offset);
    return new Tokenizer(in, offset, dialect, PIECE_BYTES);
  }

  /**
   * Whether a character is in the next bytes. Most files have no quote, and need no more than this
   * look.
   */
  private static boolean isAhead(char wanted, FSDataInputStream in) throws IOException {
    byte[] piece = new byte[PIECE_BYTES];
    for (int left = QUOTE_SEARCH_BYTES, size;
        left > 0 && (size = in.readNBytes(piece, 0, PIECE_BYTES)) > 0;
        left -= size) {
      for (int at = 0; at < size; at += Long.BYTES) {
        if (PackedBytes.find(PackedBytes.get(piece, at), wanted) != 0) {
          return true;
        }
      }
    }
    return false;
  }
}
