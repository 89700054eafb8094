package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.expression.ValueType.Family;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What picks among values, and evaluates no more of them than it needs. */
final class Conditionals {
  private Conditionals() {}

  /** {@code or}, which true decides, or else {@code and}. */
  static Term connect(List<Term> operands, boolean deciding) {
    Term[] tests = operands.stream().map(Casts::asBoolean).toArray(Term[]::new);
    return Term.over(
        operands,
        ValueType.BOOLEAN,
        row -> {
          boolean unknown = false;
          for (Term test : tests) {
            Object value = test.of(row);
            if (value != null && (Boolean) value == deciding) {
              return deciding;
            }
            unknown |= value == null;
          }
          return unknown ? null : !deciding;
        });
  }

  /** {@code parts} are pairs of a test and a result, and then the last result. */
  static Term choose(List<Term> parts, UnaryOperator<Term> asTest) {
    List<Term> tests = new ArrayList<>();
    List<Term> results = new ArrayList<>();
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      tests.add(asTest.apply(parts.get(i)));
      results.add(parts.get(i + 1));
    }
    results.add(parts.get(parts.size() - 1));
    return unified(
        results,
        alike ->
            Term.over(
                Stream.concat(tests.stream(), alike.stream()).toList(),
                alike.get(0).type(),
                row -> {
                  int chosen = 0;
                  while (chosen < tests.size()
                      && !Objects.equals(tests.get(chosen).of(row), true)) {
                    chosen++;
                  }
                  return alike.get(chosen).of(row);
                }));
  }

  static Term coalesce(List<Term> arguments) {
    return unified(
        arguments,
        alike ->
            Term.over(
                alike,
                alike.get(0).type(),
                row -> {
                  Object value = null;
                  for (int i = 0; value == null && i < alike.size(); i++) {
                    value = alike.get(i).of(row);
                  }
                  return value;
                }));
  }

  static Term nullIf(Term value, Term other) {
    Term equal = Comparisons.compare("=", value, other);
    return Term.over(
        List.of(value, other),
        value.type(),
        row -> Objects.equals(equal.of(row), true) ? null : value.of(row));
  }

  /** The greatest argument that is not null if {@code sign} is 1, and the least if it is -1. */
  static Term extreme(List<Term> arguments, int sign) {
    return unified(
        arguments,
        alike -> {
          Comparator<Object> order = Comparisons.order(alike.get(0).type());
          return Term.over(
              alike,
              alike.get(0).type(),
              row -> {
                Object best = null;
                for (Term argument : alike) {
                  Object value = argument.of(row);
                  best =
                      value != null
                              && (best == null
                                  || sign * Integer.signum(order.compare(value, best)) > 0)
                          ? value
                          : best;
                }
                return best;
              });
        });
  }

  /** Applies {@code pick} to the terms as one type. */
  private static Term unified(List<Term> terms, Function<List<Term>, Term> pick) {
    List<ValueType> types = terms.stream().map(Term::type).toList();
    ValueType typed =
        types.stream().filter(type -> !type.adapts()).reduce(ValueType.NULL, ValueType::widened);
    Optional<ValueType> untyped = types.stream().filter(ValueType::isUntyped).findFirst();
    boolean anyText = types.stream().anyMatch(ValueType::adapts);
    boolean exact =
        untyped.isPresent() && (typed.family() == Family.WHOLE || typed.family() == Family.DECIMAL);
    ValueType common =
        exact
            ? ValueType.COMPUTED
            : !anyText
                ? typed
                : typed.family() == Family.NULL
                    ? untyped.orElse(ValueType.STRING)
                    : typed.family() == Family.TEXT ? ValueType.STRING : typed;
    return pick.apply(terms.stream().map(term -> Casts.to(term, common)).toList());
  }
}
