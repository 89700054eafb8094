package io.github.avrojoin.storage.format.text;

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
    in.seek(lineStart);
    byte[] ahead = in.readNBytes(QUOTE_SEARCH_BYTES);
    ByteBuilder reopened = new ByteBuilder(ahead.length + 1);
    reopened.addText(dialect.quote());
    reopened.add(ahead);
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
    Tokenizer outside = new Tokenizer(new ByteArrayInputStream(ahead), lineStart, dialect);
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
