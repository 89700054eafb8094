package io.github.avrojoin.operator.sort;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row a key to be sorted by, which ends in the row. With it goes the place where the row
 * starts. For one thread.
 */
public final class SortKeys {
  private final OrderEncoder order;
  private final boolean hasColumns;
  private final RowEncoder encoder;
  private final @Nullable IntSupplier split;
  private final Batch early;
  private final Selection selected = new Selection();
  private final ByteBuilder key = new ByteBuilder();
  private final ByteBuilder rowStart = new ByteBuilder();
  private final ByteSlice keyView = new ByteSlice();
  private final ByteSlice view = new ByteSlice();
  private long position;

  /**
   * With {@code split}, which gives the place of the current one, ties keep the order of the input.
   */
  public SortKeys(Schema rows, List<OrderColumn> columns, @Nullable IntSupplier split) {
    order = new OrderEncoder(rows, columns, "sort-by");
    hasColumns = !columns.isEmpty();
    encoder = new RowEncoder(rows);
    early = new Batch(rows.getFields().size());
    this.split = split;
  }

  /**
   * Hands over the keys of a batch. Rows whose keys start too late are not even encoded.
   *
   * @return how many those were
   */
  public int encode(Batch rows, Predicate<ByteSlice> isTooLate, KeyedSink sink) throws IOException {
    Flat ranks = order.encode(rows);
    selected.reset(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      if (!isTooLate.test(start(ranks, i))) {
        selected.add(i);
      } else if (!hasColumns) {
        break;
      }
    }
    if (selected.size() > 0) {
      Flat encoded =
          encoder.encode(selected.size() == rows.size() ? rows : early.select(rows, selected));
      for (int i = 0; i < selected.size(); i++) {
        rowStart.clear();
        rowStart.addLong(start(ranks, selected.positions()[i]).length());
        encoded.get(i, view).copyTo(key);
        sink.accept(keyView.set(key), view.set(rowStart));
      }
    }
    position += rows.size();
    return rows.size() - selected.size();
  }

  private ByteSlice start(Flat ranks, int row) {
    key.clear();
    ranks.get(row, view).copyTo(key);
    if (split != null) {
      key.addBigEndian(split.getAsInt(), Integer.BYTES);
      key.addBigEndian(position + row, Long.BYTES);
    }
    return keyView.set(key);
  }

  /** Points {@code row} at the row within a key. */
  public static ByteSlice rowOf(ByteSlice key, ByteSlice rowStart, ByteSlice row) {
    return row.set(key.array, key.from + row.set(rowStart).takeInt(), key.to);
  }
}
