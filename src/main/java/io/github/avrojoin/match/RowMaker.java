package io.github.avrojoin.match;

import io.github.avrojoin.row.Generated;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.spec.Combiner;
import java.io.IOException;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/** Builds a result row from the payloads of its sides. A side that is missing is null. */
public interface RowMaker {
  Span make(@Nullable Span left, @Nullable Span right) throws IOException;

  static RowMaker of(JoinRules rules) {
    return rules.combiner() == null ? new SplicedRows(rules) : combining(rules.combiner(), rules);
  }

  private static <L extends SpecificRecord, R extends SpecificRecord, O extends SpecificRecord>
      RowMaker combining(Combiner<L, R, O> combiner, JoinRules rules) {
    Generated<L> lefts = new Generated<>(combiner.left(), rules.left().payload());
    Generated<R> rights = new Generated<>(combiner.right(), rules.right().payload());
    Generated<O> results = new Generated<>(combiner.result(), rules.result());
    return (left, right) ->
        results.encode(
            combiner
                .function()
                .apply(
                    left == null ? null : lefts.decode(left),
                    right == null ? null : rights.decode(right)));
  }
}
