package io.github.avrojoin.data.expression;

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
  private static final Set<String> BOUNDING = Set.of("=", "<", "<=", ">", ">=");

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
        predicates.add(call.name(), call.arguments());
      }
    }
    return predicates.found;
  }

  private void add(String operator, List<Node> operands) {
    Node first = operands.get(0);
    if (BOUNDING.contains(operator)) {
      addBound(first, operator, operands.subList(1, 2));
      addBound(operands.get(1), Comparisons.mirrored(operator), List.of(first));
    } else if (operator.equals("between") || operator.equals("in")) {
      addBound(first, ">=", operands.subList(1, operator.equals("in") ? operands.size() : 2));
      addBound(first, "<=", operands.subList(operator.equals("in") ? 1 : 2, operands.size()));
    } else if (operator.equals("is null")) {
      addNullTest(first, true);
    } else if (operator.equals("not")
        && first instanceof Node.Call test
        && test.name().equals("is null")) {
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
  private void addBound(Node value, String operator, List<Node> limits) {
    if (!(value instanceof Node.Field field) || field.untyped()) {
      return;
    }
    Compiler compiler = new Compiler(columns);
    Term column = compiler.compile(field);
    List<Object> constants = new ArrayList<>();
    for (Node limit : limits) {
      Optional<Object> constant =
          compiler.compile(limit).constant()
              ? asOwnValue(compiler.compile(limit), column)
              : Optional.empty();
      if (constant.isEmpty()) {
        return;
      }
      constants.add(constant.get());
    }
    constants.sort(Comparisons.order(column.type()));
    Object bound = constants.get(operator.startsWith("<") ? constants.size() - 1 : 0);
    ByteBuilder encoded = new ByteBuilder();
    Values.encoder(column.type().schema()).add(bound, encoded);
    ValueRange.Bound end = new ValueRange.Bound(new Key(encoded.slice()), operator.endsWith("="));
    found.add(
        new ColumnRange(
            columns.get(field.position()).name(),
            new ValueRange(
                column.type().schema(),
                operator.startsWith("<") ? null : end,
                operator.startsWith(">") ? null : end,
                false,
                true)));
  }

  /** The constant in the column's own type, if that holds it and compares alike. */
  private static Optional<Object> asOwnValue(Term constant, Term column) {
    ValueType own = column.type();
    boolean roundsColumn =
        Comparisons.comparedAs(own, constant.type()).family() == ValueType.Family.FLOATING
            && own.family() != ValueType.Family.FLOATING;
    if (roundsColumn
        || Set.of(Kind.NULL, Kind.ENUM, Kind.UUID_TEXT, Kind.UUID_FIXED).contains(own.kind())) {
      return Optional.empty();
    }
    try {
      Term converted = Casts.to(constant, own);
      return Comparisons.compare("=", converted, constant)
          .constantValue()
          .filter(Boolean.class::cast)
          .flatMap(same -> converted.constantValue());
    } catch (ValueFault | Mistake doesNotFit) {
      return Optional.empty();
    }
  }
}
