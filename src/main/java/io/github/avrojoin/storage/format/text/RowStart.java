package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.avrojoin.data.row.ByteBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Guesses where the first row of a slice starts. No local rule can know it: the first line break
 * may lie within quotes. So the driver checks that each slice starts where the one before it ended.
 */
final class RowStart {
  private static final int QUOTE_SEARCH_BYTES = 256 << 10;

  private RowStart() {}

  static long guess(FSDataInputStream in, long from, TextLayout layout) throws IOException {
    Dialect dialect = layout.dialect();
    Tokenizer lines = at(in, from - 1, Dialect.LINES);
    long lineStart = lines.next() ? lines.nextOffset() : from;
    if (dialect.quote().isEmpty()) {
      return lineStart;
    }

    // Suppose that the line starts within quotes: read it with the opening quote put back.
    ByteBuilder reopened = new ByteBuilder(QUOTE_SEARCH_BYTES + 2 * Long.BYTES);
    reopened.addText(dialect.quote());
    int opening = reopened.length();
    in.seek(lineStart);
    int ahead = in.readNBytes(reopened.array(), opening, QUOTE_SEARCH_BYTES);
    reopened.setLength(opening + ahead);
    // A string's search for a character is far quicker than the tokenizer, and most files have no
    // quote.
    if (new String(reopened.array(), opening, ahead, ISO_8859_1).indexOf(reopened.array()[0] & 0xFF)
        < 0) {
      return lineStart;
    }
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
    return new Tokenizer(in, offset, dialect);
  }
}
