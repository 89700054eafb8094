package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The arrays that one reader's pages are read into. They pass from slice to slice. */
final class PageBuffers {
  private static final Queue<SoftReference<PageBuffers>> FREE = new ConcurrentLinkedQueue<>();

  /** A page as it is stored, which is needed only until it is decompressed. */
  final ByteBuilder stored = new ByteBuilder(0);

  private final List<ByteBuilder> contents = new ArrayList<>();
  private int given;

  static PageBuffers take() {
    for (SoftReference<PageBuffers> free = FREE.poll(); free != null; free = FREE.poll()) {
      PageBuffers buffers = free.get();
      if (buffers != null) {
        return buffers;
      }
    }
    return new PageBuffers();
  }

  /** One for the pages of one more column. */
  ByteBuilder forColumn() {
    if (given == contents.size()) {
      contents.add(new ByteBuilder(0));
    }
    return contents.get(given++);
  }

  void release() {
    contents.subList(given, contents.size()).clear();
    given = 0;
    FREE.add(new SoftReference<>(this));
  }
}
