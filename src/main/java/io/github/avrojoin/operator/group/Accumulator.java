package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.expression.Values;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import java.util.Comparator;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The partial result of one aggregate in one group. */
interface Accumulator {
  void add(Row row);

  void write(ByteBuilder partial);

  /** Takes what another has written off the front of some bytes. */
  void merge(ByteSlice partial);

  /** Appends the aggregate's value. */
  void finish(ByteBuilder out);

  int heapBytes();

  /** Counts the values that are not null. */
  final class Count implements Accumulator {
    private final Term.Evaluator values;
    long count;

    Count(Term.Evaluator values) {
      this.values = values;
    }

    @Override
    public void add(Row row) {
      count += values.of(row) == null ? 0 : 1;
    }

    @Override
    public void write(ByteBuilder partial) {
      partial.addLong(count);
    }

    @Override
    public void merge(ByteSlice partial) {
      count += partial.takeLong();
    }

    @Override
    public void finish(ByteBuilder out) {
      out.addLong(count);
    }

    @Override
    public int heapBytes() {
      return 32;
    }
  }

  /** Adds numbers up. */
  final class Sum implements Accumulator {
    private final Term.Evaluator values;
    private final BiConsumer<ExactSum, ByteBuilder> result;
    private final ExactSum sum = new ExactSum();

    Sum(Term.Evaluator values, BiConsumer<ExactSum, ByteBuilder> result) {
      this.values = values;
      this.result = result;
    }

    @Override
    public void add(Row row) {
      Object value = values.of(row);
      if (value != null) {
        sum.add((Number) value);
      }
    }

    @Override
    public void write(ByteBuilder partial) {
      sum.write(partial);
    }

    @Override
    public void merge(ByteSlice partial) {
      sum.merge(partial);
    }

    @Override
    public void finish(ByteBuilder out) {
      result.accept(sum, out);
    }

    @Override
    public int heapBytes() {
      return 200;
    }
  }

  /** Keeps the value that comes first in some order. */
  final class Least implements Accumulator {
    /** What the groups of one thread share. */
    record Rules(
        Term.Evaluator values,
        Comparator<Object> order,
        Values.Encoder encoder,
        Values.Decoder decoder) {}

    private final Rules rules;
    private @Nullable Object least;

    Least(Rules rules) {
      this.rules = rules;
    }

    private void offer(@Nullable Object value) {
      if (value != null && (least == null || rules.order.compare(value, least) < 0)) {
        least = value;
      }
    }

    @Override
    public void add(Row row) {
      offer(rules.values.of(row));
    }

    @Override
    public void write(ByteBuilder partial) {
      finish(partial);
    }

    @Override
    public void merge(ByteSlice partial) {
      offer(rules.decoder.take(partial));
    }

    @Override
    public void finish(ByteBuilder out) {
      rules.encoder.add(least, out);
    }

    @Override
    public int heapBytes() {
      return 100
          + (least instanceof String text
              ? 2 * text.length()
              : least instanceof Key bytes ? bytes.slice().length() : 0);
    }
  }
}
