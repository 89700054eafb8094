package io.github.avrojoin.mapreduce.shuffle;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.operator.sort.KeyedSink;
import io.github.avrojoin.operator.sort.Page;
import io.github.avrojoin.operator.sort.PageCursor;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A page as a reducer receives it.
 *
 * @param page which is the reducer's to keep
 */
public record ShuffledPage(int partition, int section, Side side, Page page) {
  /** The reducer's next page; null after the last. */
  public static @Nullable ShuffledPage next(ShuffleReader input) throws IOException {
    if (!input.next()) {
      return null;
    }
    ByteSlice order = input.order();
    ByteSlice value = input.value();
    value.to--;
    Side side = value.takeInt() == 0 ? Side.LEFT : Side.RIGHT;
    int rows = value.takeInt();
    return new ShuffledPage(
        (int) order.take(Integer.BYTES, new ByteSlice()).asBigEndian(),
        order.takeByte(),
        side,
        new Page(value, rows));
  }

  /** Something done with a page, or with the number of a partition. */
  @FunctionalInterface
  public interface Action<T> {
    void accept(T value) throws IOException;
  }

  /** Hands over a reducer's pages, and says when a partition has ended. */
  public static void byPartition(
      ShuffleReader input, Action<ShuffledPage> each, Action<Integer> ended) throws IOException {
    for (ShuffledPage page = next(input); page != null; ) {
      int partition = page.partition;
      for (; page != null && page.partition == partition; page = next(input)) {
        each.accept(page);
      }
      ended.accept(partition);
    }
  }

  public void forEach(KeyedSink sink) throws IOException {
    new PageCursor().over(page.entries()).forEach(sink);
  }
}
