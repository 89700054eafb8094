package io.github.avrojoin.match;

import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Span;
import java.io.IOException;

/**
 * A cursor over rows with their keys, packed one after another as two Avro byte strings each.
 * Shuffled batches, broadcast files, spills and hash tables all hold this form, so bytes move
 * between them without being parsed.
 */
public final class Entries {
  public final Span key = new Span();
  public final Span row = new Span();
  private final Span rest = new Span();

  public static void append(Span key, Span row, Bytes page) {
    key.copySizedTo(page);
    row.copySizedTo(page);
  }

  public static int count(Span page) {
    int count = 0;
    for (Entries entries = new Entries().over(page); entries.next(); ) {
      count++;
    }
    return count;
  }

  public Entries over(Span page) {
    rest.set(page);
    return this;
  }

  /** Reads the one entry at this place. */
  public Entries at(byte[] page, int offset) {
    rest.set(page, offset, page.length);
    next();
    return this;
  }

  public boolean next() {
    if (rest.isEmpty()) {
      return false;
    }
    rest.takeSized(key);
    rest.takeSized(row);
    return true;
  }

  /** The offset of the next entry in its page. */
  public int offset() {
    return rest.from;
  }

  public void forEach(KeyedSink sink) throws IOException {
    while (next()) {
      sink.accept(key, row);
    }
  }
}
