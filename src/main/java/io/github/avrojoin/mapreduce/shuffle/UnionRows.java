package io.github.avrojoin.mapreduce.shuffle;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.operator.sort.KeyedSink;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.avro.Schema;

/**
 * Rows that travel one by one, as in the classic reduce-side join: each is a branch of the union of
 * the two tables' records. Hadoop sorts by key and then by side, so the reducer meets a key's right
 * rows first.
 */
public final class UnionRows {
  private static final int TIE_BREAK_BYTES = Integer.BYTES + Long.BYTES;

  /** Takes a row with its side and its key. */
  @FunctionalInterface
  public interface Receiver {
    void accept(Side side, ByteSlice key, ByteSlice row) throws IOException;
  }

  private UnionRows() {}

  /** The shuffled value: a record whose one field is the union. */
  public static Schema schema(Schema left, Schema right) {
    Schema distinct =
        left.getFullName().equals(right.getFullName())
            ? Records.of(right.getFullName() + "Right", Column.of(right))
            : right;
    return Records.of(
        "avrojoin.JoinValue", List.of(Column.of("row", Schema.createUnion(left, distinct))));
  }

  /** What sends one mapper's rows of one side to the only reducer. */
  public static KeyedSink sender(ShuffleWriter shuffle, Side side, int split) {
    ByteBuilder order = new ByteBuilder();
    ByteBuilder value = new ByteBuilder();
    AtomicLong position = new AtomicLong();
    return (key, row) -> {
      order.clear();
      key.copyTo(order);
      order.add(side.other().branch());
      // Hadoop's sort is not stable. This keeps the rows of a key in the order of their files.
      order.addBigEndian(split, Integer.BYTES);
      order.addBigEndian(position.getAndIncrement(), Long.BYTES);
      value.clear();
      value.addLong(side.branch());
      row.copyTo(value);
      shuffle.send(0, order.slice(), value.slice());
    };
  }

  /** Hands over all that a reducer gets, and says how many rows those were. */
  public static long receive(ShuffleReader input, Receiver receiver) throws IOException {
    long rows = 0;
    for (; input.next(); rows++) {
      ByteSlice key = input.order();
      key.to -= 1 + TIE_BREAK_BYTES;
      ByteSlice value = input.value();
      receiver.accept(value.takeInt() == Side.LEFT.branch() ? Side.LEFT : Side.RIGHT, key, value);
    }
    return rows;
  }
}
