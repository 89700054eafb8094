package io.github.avrojoin.match;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.key.Side;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.row.Splice;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.value.Widening;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Builds result rows by copying bytes, with one splice for each combination of sides that the join
 * type can emit.
 */
public final class SplicedRows implements RowMaker {
  private final Row left;
  private final Row right;
  private final @Nullable Splice both;
  private final @Nullable Splice leftOnly;
  private final @Nullable Splice rightOnly;

  public SplicedRows(JoinRules rules) {
    left = new Row(rules.left().payload());
    right = new Row(rules.right().payload());
    both = rules.emitsPairs() ? splice(rules, true, true, "both") : null;
    leftOnly =
        rules.type() == JoinType.SEMI
            ? splice(rules, true, false, "both")
            : rules.emitsUnmatched(Side.LEFT) ? splice(rules, true, false, "left_only") : null;
    rightOnly = rules.emitsUnmatched(Side.RIGHT) ? splice(rules, false, true, "right_only") : null;
  }

  private static Splice splice(
      JoinRules rules, boolean hasLeft, boolean hasRight, String indicator) {
    Splice.Builder splice =
        new Splice.Builder(rules.left().payload(), rules.right().payload(), Widening::between);
    for (Schema.Field field : rules.result().getFields()) {
      JoinRules.Source source = rules.fields().get(field.pos());
      if (hasLeft && source.left() >= 0) {
        splice.first(source.left(), field.schema());
      } else if (hasRight && source.right() >= 0) {
        splice.second(source.right(), field.schema());
      } else if (source.left() >= 0 || source.right() >= 0) {
        splice.constant(Types.encodedNull(field.schema()));
      } else {
        Bytes text = new Bytes();
        Span.of(indicator).copySizedTo(text);
        splice.constant(text.toArray());
      }
    }
    return splice.build();
  }

  @Override
  public Span make(@Nullable Span leftPayload, @Nullable Span rightPayload) {
    if (leftPayload == null) {
      return requireNonNull(rightOnly).apply(left, right.wrap(requireNonNull(rightPayload)));
    }
    left.wrap(leftPayload);
    return rightPayload == null
        ? requireNonNull(leftOnly).apply(left)
        : requireNonNull(both).apply(left, right.wrap(rightPayload));
  }
}
