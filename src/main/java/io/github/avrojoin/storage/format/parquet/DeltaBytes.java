package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.MalformedRowException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Values whose lengths are stored before them all. Each may start with a part of the one before it,
 * which is then left out.
 */
final class DeltaBytes implements PageValues {
  /**
   * Far more than the packed lengths take for each value, and than the padding of their last block.
   */
  private static final int LENGTH_BYTES = 16;

  private static final int PADDING_BYTES = 1 << 20;
  private final PageContent page;
  private final int @Nullable [] shared;
  private final int[] lengths;
  private final int width;
  private final ByteBuilder previous = new ByteBuilder(0);
  private int next;

  /** {@code width} is that of every value, or -1. */
  DeltaBytes(PageContent page, int entries, boolean sharesStarts, int width) throws IOException {
    this.page = page;
    this.width = width;
    page.fill((long) entries * LENGTH_BYTES + PADDING_BYTES);
    shared = sharesStarts ? DeltaDecoder.lengths(page.held, entries) : null;
    lengths = DeltaDecoder.lengths(page.held, entries);
    if (shared != null && shared.length != lengths.length) {
      throw HybridDecoder.tooFew();
    }
  }

  @Override
  public int fitting(int count) {
    long bytes = 0;
    for (int i = next; i < Math.min(lengths.length, next + count); i++) {
      bytes += (long) lengths[i] + (shared == null ? 0 : shared[i]);
      if (bytes > Batch.MOST_BYTES) {
        return i - next + 1;
      }
    }
    return count;
  }

  @Override
  public void read(Flat into, int count) throws IOException {
    if (count > lengths.length - next) {
      throw HybridDecoder.tooFew();
    }
    long stored = sum(lengths, count);
    page.fill(stored);
    if (stored > page.held.length()) {
      throw new MalformedRowException("a value runs past the end of its page");
    }
    if (shared == null) {
      point(into, count);
    } else {
      rebuild(shared, into, count, Math.toIntExact(stored + sum(shared, count)));
    }
    page.held.from += (int) stored;
    next += count;
    for (int i = 0; width >= 0 && i < count; i++) {
      if (into.ends[i] - into.starts[i] != width) {
        throw new MalformedRowException("a value does not have the size of its type");
      }
    }
  }

  private long sum(int[] sizes, int count) {
    long sum = 0;
    for (int i = next; i < next + count; i++) {
      sum += sizes[i];
    }
    return sum;
  }

  private void point(Flat into, int count) {
    int[] starts = into.starts;
    int[] ends = into.ends;
    int at = page.held.from;
    into.bytes = page.held.array;
    for (int i = 0; i < count; i++) {
      starts[i] = at;
      at += lengths[next + i];
      ends[i] = at;
    }
  }

  private void rebuild(int[] prefixes, Flat into, int count, int size) {
    for (int i = next, before = previous.length();
        i < next + count;
        before = prefixes[i] + lengths[i], i++) {
      if (prefixes[i] > before) {
        throw new MalformedRowException("a value repeats more than the one before it has");
      }
    }
    byte[] to = into.ownBytes(Math.addExact(previous.length(), size));
    byte[] suffixes = page.held.array;
    int from = page.held.from;
    System.arraycopy(previous.array(), 0, to, 0, previous.length());
    int before = 0;
    int at = previous.length();
    for (int i = 0; i < count; i++) {
      int prefix = prefixes[next + i];
      int length = lengths[next + i];
      System.arraycopy(to, before, to, at, prefix);
      before = at;
      at = Pieces.copy(suffixes, from, length, to, at + prefix);
      from += length;
      into.starts[i] = before;
      into.ends[i] = at;
    }
    previous.clear();
    previous.add(to, before, at);
  }
}
