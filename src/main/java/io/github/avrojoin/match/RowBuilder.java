package io.github.avrojoin.match;

import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.SpecificRows;
import io.github.avrojoin.spec.Combiner;
import java.io.IOException;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Builds a result row from the payloads of its sides. A side that is missing is null. */
interface RowBuilder {
  ByteSlice make(@Nullable ByteSlice left, @Nullable ByteSlice right) throws IOException;

  static RowBuilder of(JoinSpec spec) {
    return spec.combiner() == null
        ? new SplicingRowBuilder(spec)
        : combining(spec.combiner(), spec);
  }

  private static <L extends SpecificRecord, R extends SpecificRecord, O extends SpecificRecord>
      RowBuilder combining(Combiner<L, R, O> combiner, JoinSpec spec) {
    SpecificRows<L> lefts = new SpecificRows<>(combiner.left(), spec.left().payload());
    SpecificRows<R> rights = new SpecificRows<>(combiner.right(), spec.right().payload());
    SpecificRows<O> results = new SpecificRows<>(combiner.result(), spec.result());
    return (left, right) ->
        results.encode(
            combiner
                .function()
                .apply(
                    left == null ? null : lefts.decode(left),
                    right == null ? null : rights.decode(right)));
  }
}
