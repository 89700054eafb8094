package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.data.row.SpecificRows;
import io.github.avrojoin.spec.Combiner;
import org.apache.avro.specific.SpecificRecord;

/** Builds each row with a user's function over generated classes. */
public record CombiningRows(Combiner<?, ?, ?> combiner) implements ResultRows {
  @Override
  public Builder bind(JoinSpec spec, RowSink result) {
    return bind(combiner, spec, result);
  }

  private static <L extends SpecificRecord, R extends SpecificRecord, O extends SpecificRecord>
      Builder bind(Combiner<L, R, O> combiner, JoinSpec spec, RowSink result) {
    SpecificRows<L> lefts = new SpecificRows<>(combiner.left(), spec.left().payload());
    SpecificRows<R> rights = new SpecificRows<>(combiner.right(), spec.right().payload());
    SpecificRows<O> results = new SpecificRows<>(combiner.result(), spec.result());
    return (left, right) ->
        result.accept(
            results.encode(
                combiner
                    .function()
                    .apply(
                        left == null ? null : lefts.decode(left),
                        right == null ? null : rights.decode(right))));
  }
}
