package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.key.KeyColumn;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.key.OrderColumn;
import io.github.avrojoin.data.key.OrderEncoder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import java.util.List;

/**
 * The least or the greatest value of any type that has an order. Equal values may be written
 * differently, so their encodings break a tie.
 */
final class RankedExtreme implements Accumulator {
  private final Term term;
  private final int sign;
  private final OrderEncoder order;
  private final FieldCodec codec;
  private final Batch column = new Batch(1);
  private final GroupBytes ranks = new GroupBytes();
  private final GroupBytes values = new GroupBytes();
  private final ByteBuilder encoded = new ByteBuilder();
  private final ByteSlice rank = new ByteSlice();
  private final ByteSlice value = new ByteSlice();
  private final ByteSlice held = new ByteSlice();

  RankedExtreme(Term term, boolean greatest) {
    this.term = term;
    sign = greatest ? -1 : 1;
    ValueType type = term.type();
    codec = new FieldCodec(type.columnType());
    KeyColumn only = new KeyColumn(List.of(0), KeyNormalization.EXACT, null, type.valueFormat());
    order =
        new OrderEncoder(
            Records.of("avrojoin.Value", List.of(Column.of("value", type.columnType()))),
            List.of(new OrderColumn("", only, false, type.isUntyped())),
            "agg");
  }

  @Override
  public void resize(int groups) {
    ranks.resize(groups);
    values.resize(groups);
  }

  @Override
  public void add(Batch rows, int[] groups) {
    Flat given = term.evaluate(rows).flat();
    column.reset(rows.size()).set(0, given);
    Flat ranked = order.encode(column);
    for (int i = 0; i < rows.size(); i++) {
      int place = given.nulls[i] ? 1 : place(groups[i], ranked.get(i, rank));
      if (place <= 0) {
        encoded.clear();
        codec.encode(given, i, encoded);
        offer(groups[i], place, value.set(encoded));
      }
    }
  }

  /** Below 0 if a rank beats the group's. */
  private int place(int group, ByteSlice rival) {
    return ranks.has(group) ? sign * rival.compareWith(ranks.get(group, held)) : -1;
  }

  private void offer(int group, int place, ByteSlice rival) {
    if (place < 0 || (place == 0 && sign * rival.compareWith(values.get(group, held)) < 0)) {
      ranks.set(group, rank);
      values.set(group, rival);
    }
  }

  @Override
  public void write(int group, ByteBuilder partial) {
    ranks.get(group, held).copySizedTo(partial);
    values.get(group, held).copySizedTo(partial);
  }

  @Override
  public void merge(int group, ByteSlice partial) {
    partial.takeSized(rank);
    partial.takeSized(value);
    if (!rank.isEmpty()) {
      offer(group, place(group, rank), value);
    }
  }

  @Override
  public void finish(Group group, ByteBuilder out) {
    if (values.has(group.number())) {
      values.get(group.number(), held).copyTo(out);
    } else {
      out.add(Types.encodedNull(term.type().columnType()));
    }
  }

  @Override
  public long heapBytes() {
    return ranks.heapBytes() + values.heapBytes();
  }
}
