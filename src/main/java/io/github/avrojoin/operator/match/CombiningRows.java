package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.SpecificRows;
import io.github.avrojoin.spec.Combiner;
import java.io.IOException;
import org.apache.avro.specific.SpecificRecord;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/** Builds each row with a user's function over generated classes. */
public record CombiningRows(Combiner<?, ?, ?> combiner) implements ResultRows {
  @Override
  public Builder bind(JoinSpec spec, BatchSink result) {
    // The function may have state, and tasks may share a heap.
    return bind(SerializationUtils.clone(combiner), spec, result);
  }

  private static <L extends SpecificRecord, R extends SpecificRecord, O extends SpecificRecord>
      Builder bind(Combiner<L, R, O> combiner, JoinSpec spec, BatchSink result) {
    SpecificRows<L> lefts = new SpecificRows<>(combiner.left(), spec.left().payload());
    SpecificRows<R> rights = new SpecificRows<>(combiner.right(), spec.right().payload());
    SpecificRows<O> results = new SpecificRows<>(combiner.result(), spec.result());
    return new RowPairs(spec, result) {
      @Override
      protected void emit(@Nullable ByteSlice left, @Nullable ByteSlice right) throws IOException {
        result()
            .accept(
                results.encode(
                    combiner
                        .function()
                        .apply(
                            left == null ? null : lefts.decode(left),
                            right == null ? null : rights.decode(right))));
      }
    };
  }
}
