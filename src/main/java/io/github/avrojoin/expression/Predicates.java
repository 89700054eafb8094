package io.github.avrojoin.expression;

import io.github.avrojoin.key.Condition;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Derives from a filter the simple conditions by which a reader can skip rows. */
public final class Predicates {
  private static final Map<String, String> MIRRORED =
      Map.of("=", "=", "<", ">", "<=", ">=", ">", "<", ">=", "<=");

  private final List<Column> columns;
  private final List<Condition> found = new ArrayList<>();

  private Predicates(List<Column> columns) {
    this.columns = columns;
  }

  /** Conditions that every row meets for which the filter is true. */
  public static List<Condition> of(Expression filter, List<Column> columns) {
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
    if (MIRRORED.containsKey(operator)) {
      addBound(first, operator, operands.subList(1, 2));
      addBound(operands.get(1), MIRRORED.get(operator), List.of(first));
    } else if (operator.equals("between") || operator.equals("in")) {
      addBound(first, ">=", operands.subList(1, operator.equals("in") ? operands.size() : 2));
      addBound(first, "<=", operands.subList(operator.equals("in") ? 1 : 2, operands.size()));
    } else if (operator.equals("is null")) {
      addNullTest(first, "null");
    } else if (operator.equals("not")
        && first instanceof Node.Call test
        && test.name().equals("is null")) {
      addNullTest(test.arguments().get(0), "not null");
    }
  }

  private void addNullTest(Node value, String test) {
    if (value instanceof Node.Field field) {
      found.add(new Condition(columns.get(field.position()).name(), test, "", false));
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
    found.add(
        new Condition(
            columns.get(field.position()).name(),
            operator,
            Values.printer(column.type().schema()).apply(bound),
            true));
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
