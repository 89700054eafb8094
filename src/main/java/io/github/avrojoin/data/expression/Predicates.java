package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Derives from a filter the ranges of values by which a reader can skip rows. */
public final class Predicates {
  private final List<Column> columns;
  private final List<ColumnRange> found = new ArrayList<>();

  private Predicates(List<Column> columns) {
    this.columns = columns;
  }

  /** Ranges in which every row lies for which the filter is true. */
  public static List<ColumnRange> of(Expression filter, List<Column> columns) {
    Predicates predicates = new Predicates(columns);
    for (Expression conjunct : filter.conjuncts()) {
      if (conjunct.root() instanceof Node.Call call && !call.arguments().isEmpty()) {
        predicates.add(call.callee() == Builtin.OR ? InList.folded(call) : call);
      }
    }
    return predicates.found;
  }

  private void add(Node.Call call) {
    Callee callee = call.callee();
    List<Node> operands = call.arguments();
    Node first = operands.get(0);
    if (callee instanceof Comparison comparison && comparison != Comparison.UNEQUAL) {
      addBound(first, comparison, operands.subList(1, 2));
      addBound(operands.get(1), comparison.mirrored(), List.of(first));
    } else if (callee == Builtin.BETWEEN || callee == Builtin.IN) {
      addBound(
          first,
          Comparison.AT_LEAST,
          operands.subList(1, callee == Builtin.IN ? operands.size() : 2));
      addBound(
          first,
          Comparison.AT_MOST,
          operands.subList(callee == Builtin.IN ? 1 : 2, operands.size()));
    } else if (callee == Builtin.IS_NULL) {
      addNullTest(first, true);
    } else if (callee == Builtin.NOT
        && first instanceof Node.Call test
        && test.callee() == Builtin.IS_NULL) {
      addNullTest(test.arguments().get(0), false);
    }
  }

  private void addNullTest(Node value, boolean isNull) {
    if (value instanceof Node.Field field) {
      Column column = columns.get(field.position());
      found.add(
          new ColumnRange(
              column.name(),
              new ValueRange(Types.valueType(column.type()), null, null, isNull, !isNull)));
    }
  }

  /** Of several constants, the loosest is the bound. */
  private void addBound(Node value, Comparison comparison, List<Node> limits) {
    if (!(value instanceof Node.Field field) || field.untyped()) {
      return;
    }
    Compiler compiler = new Compiler(columns);
    ValueType own = compiler.compile(field).type();
    List<Flat> constants = new ArrayList<>();
    for (Node limit : limits) {
      Term term = compiler.compile(limit);
      Optional<Flat> constant = term.constant() ? asOwnValue(term, own) : Optional.empty();
      if (constant.isEmpty()) {
        return;
      }
      constants.add(constant.get());
    }
    Order order = Order.of(own);
    constants.sort((a, b) -> order.compare(a, 0, b, 0));
    boolean allowsLess = comparison.truth(-1) == 1;
    ByteBuilder encoded = new ByteBuilder();
    new FieldCodec(own.schema())
        .encode(constants.get(allowsLess ? constants.size() - 1 : 0), 0, encoded);
    ValueRange.Bound end = new ValueRange.Bound(new Key(encoded.slice()), comparison.truth(0) == 1);
    found.add(
        new ColumnRange(
            columns.get(field.position()).name(),
            new ValueRange(
                own.schema(),
                allowsLess ? null : end,
                comparison.truth(1) == 1 ? null : end,
                false,
                true)));
  }

  /** The constant in the column's own type, if that holds it and compares alike. */
  private static Optional<Flat> asOwnValue(Term constant, ValueType own) {
    boolean roundsColumn =
        Comparisons.comparedAs(own, constant.type()).family() == ValueType.Family.FLOATING
            && own.family() != ValueType.Family.FLOATING;
    if (roundsColumn
        || Set.of(Kind.NULL, Kind.ENUM, Kind.UUID_TEXT, Kind.UUID_FIXED).contains(own.kind())) {
      return Optional.empty();
    }
    try {
      Term converted = Casts.to(constant, own);
      return Comparisons.compare(Comparison.EQUAL, converted, constant)
          .constantValue()
          .filter(same -> same.longs[0] == 1)
          .flatMap(same -> converted.constantValue());
    } catch (ValueFault | Mistake | ArithmeticException doesNotFit) {
      return Optional.empty();
    }
  }
}
