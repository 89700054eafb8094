package io.github.avrojoin.operator.match;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Widening;
import io.github.avrojoin.spec.JoinType;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Builds result rows by copying bytes, with one splice for each combination of sides that the join
 * type can emit.
 *
 * @param fields where each field of the result comes from
 */
public record SplicedRows(List<JoinSpec.Source> fields) implements ResultRows {
  @Override
  public Builder bind(JoinSpec spec, RowSink result) {
    Row left = new Row(spec.left().payload());
    Row right = new Row(spec.right().payload());
    Splicer both = spec.emitsPairs() ? splice(spec, true, true, "both") : null;
    Splicer leftOnly =
        spec.type() == JoinType.SEMI
            ? splice(spec, true, false, "both")
            : spec.emitsUnmatched(Side.LEFT) ? splice(spec, true, false, "left_only") : null;
    Splicer rightOnly =
        spec.emitsUnmatched(Side.RIGHT) ? splice(spec, false, true, "right_only") : null;
    return (leftPayload, rightPayload) -> {
      if (leftPayload == null) {
        result.accept(
            requireNonNull(rightOnly).apply(left, right.wrap(requireNonNull(rightPayload))));
      } else {
        left.wrap(leftPayload);
        result.accept(
            rightPayload == null
                ? requireNonNull(leftOnly).apply(left)
                : requireNonNull(both).apply(left, right.wrap(rightPayload)));
      }
    };
  }

  private Splicer splice(JoinSpec spec, boolean hasLeft, boolean hasRight, String indicator) {
    Splicer.Builder splice =
        new Splicer.Builder(spec.left().payload(), spec.right().payload(), Widening::between);
    for (Schema.Field field : spec.result().getFields()) {
      JoinSpec.Source source = fields.get(field.pos());
      if (hasLeft && source.left() >= 0) {
        splice.first(source.left(), field.schema());
      } else if (hasRight && source.right() >= 0) {
        splice.second(source.right(), field.schema());
      } else if (source.left() >= 0 || source.right() >= 0) {
        splice.constant(Types.encodedNull(field.schema()));
      } else {
        ByteBuilder text = new ByteBuilder();
        ByteSlice.of(indicator).copySizedTo(text);
        splice.constant(text.toArray());
      }
    }
    return splice.build();
  }
}
