package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.PackedBytes;
import java.io.IOException;

/**
 * A cursor over rows with their keys, packed one after another as two Avro byte strings each.
 * Shuffled batches, broadcast files, spills and hash tables all hold this form, so bytes move
 * between them without being parsed.
 */
public final class PageCursor {
  public final ByteSlice key = new ByteSlice();
  public final ByteSlice row = new ByteSlice();
  private final ByteSlice rest = new ByteSlice();

  public static void append(ByteSlice key, ByteSlice row, ByteBuilder page) {
    key.copySizedTo(page);
    row.copySizedTo(page);
  }

  public PageCursor over(ByteSlice page) {
    rest.set(page);
    return this;
  }

  /** Reads the one entry at this place. */
  public PageCursor at(byte[] page, int offset) {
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

  /** Points two vectors at the keys and the rows of the next entries. */
  public void take(int count, Flat keys, Flat rows) {
    keys.reset(count, false).bytes = rest.array;
    rows.reset(count, false).bytes = rest.array;
    byte[] page = rest.array;
    int at = rest.from;
    for (int i = 0; i < count; i++) {
      at = takeRange(page, takeRange(page, at, keys, i), rows, i);
    }
    rest.from = at;
  }

  private static int takeRange(byte[] page, int at, Flat into, int place) {
    long range = PackedBytes.sized(page, at);
    into.starts[place] = (int) (range >>> Integer.SIZE);
    into.ends[place] = (int) range;
    return (int) range;
  }
}
