package io.github.avrojoin.match;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Splicer;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.value.Widening;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Builds result rows by copying bytes, with one splice for each combination of sides that the join
 * type can emit.
 */
final class SplicingRowBuilder implements RowBuilder {
  private final Row left;
  private final Row right;
  private final @Nullable Splicer both;
  private final @Nullable Splicer leftOnly;
  private final @Nullable Splicer rightOnly;

  SplicingRowBuilder(JoinSpec spec) {
    left = new Row(spec.left().payload());
    right = new Row(spec.right().payload());
    both = spec.emitsPairs() ? splice(spec, true, true, "both") : null;
    leftOnly =
        spec.type() == JoinType.SEMI
            ? splice(spec, true, false, "both")
            : spec.emitsUnmatched(Side.LEFT) ? splice(spec, true, false, "left_only") : null;
    rightOnly = spec.emitsUnmatched(Side.RIGHT) ? splice(spec, false, true, "right_only") : null;
  }

  private static Splicer splice(
      JoinSpec spec, boolean hasLeft, boolean hasRight, String indicator) {
    Splicer.Builder splice =
        new Splicer.Builder(spec.left().payload(), spec.right().payload(), Widening::between);
    for (Schema.Field field : spec.result().getFields()) {
      JoinSpec.Source source = spec.fields().get(field.pos());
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

  @Override
  public ByteSlice make(@Nullable ByteSlice leftPayload, @Nullable ByteSlice rightPayload) {
    if (leftPayload == null) {
      return requireNonNull(rightOnly).apply(left, right.wrap(requireNonNull(rightPayload)));
    }
    left.wrap(leftPayload);
    return rightPayload == null
        ? requireNonNull(leftOnly).apply(left)
        : requireNonNull(both).apply(left, right.wrap(rightPayload));
  }
}
