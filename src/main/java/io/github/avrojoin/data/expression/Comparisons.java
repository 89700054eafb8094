package io.github.avrojoin.data.expression;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.expression.ValueType.Family;
import io.github.avrojoin.data.key.MixedOrder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntPredicate;

/** Compares values, once their two sides have been brought to one family. */
public final class Comparisons {
  /** Two terms whose values are of one class, and the order of those. */
  record Pair(Term left, Term right, Comparator<Object> order) {}

  private Comparisons() {}

  static Pair pair(Term left, Term right) {
    ValueType type = comparedAs(left.type(), right.type());
    return new Pair(as(left, type), as(right, type), order(type));
  }

  static ValueType comparedAs(ValueType a, ValueType b) {
    if (a.adapts() == b.adapts()) {
      return a.widened(b);
    }
    ValueType typed = a.adapts() ? b : a;
    return switch (typed.family()) {
      case WHOLE, DECIMAL -> ValueType.EXACT;
      case DATE -> ValueType.TIMESTAMP;
      case TEXT -> typed.kind() == Kind.UUID_FIXED ? typed : ValueType.STRING;
      case NULL -> ValueType.STRING;
      default -> typed;
    };
  }

  /** A comparison needs no value to fit a precision or a unit. */
  private static Term as(Term term, ValueType type) {
    if (type.family() == Family.TIMESTAMP) {
      return Casts.asTimestamp(term);
    }
    return term.type().family() == type.family() && !term.type().adapts()
        ? term
        : Casts.to(term, type.family() == Family.DECIMAL ? ValueType.EXACT : type);
  }

  /**
   * The order of a type's values. NaN is above all numbers, and ties of untyped text go by text.
   */
  @SuppressWarnings("unchecked") // The other families' classes are comparable.
  public static Comparator<Object> order(ValueType type) {
    if (type.isUntyped()) {
      return untypedOrder(type, type).thenComparing(Comparisons::byCodePoint);
    }
    return switch (type.family()) {
      case TEXT -> Comparisons::byCodePoint;
      case FLOATING -> (a, b) -> Double.compare((Double) a + 0.0, (Double) b + 0.0);
      case NESTED -> throw new Mistake("Values of type " + type + " cannot be compared.");
      default -> (a, b) -> ((Comparable<Object>) a).compareTo(b);
    };
  }

  /** The term itself, unless its values have no order. */
  public static Term ordered(Term term) {
    requireNonNull(order(term.type()));
    return term;
  }

  private static int byCodePoint(Object left, Object right) {
    String a = (String) left;
    String b = (String) right;
    for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return a.length() - b.length();
  }

  private static Comparator<Object> untypedOrder(ValueType left, ValueType right) {
    Function<Object, ByteSlice> first = orderKeys(left);
    Function<Object, ByteSlice> second = orderKeys(right);
    return (a, b) -> first.apply(a).compareWith(second.apply(b));
  }

  private static Function<Object, ByteSlice> orderKeys(ValueType type) {
    MixedOrder order = new MixedOrder(type.valueFormat(), true);
    ByteBuilder key = new ByteBuilder();
    return text -> {
      key.clear();
      order.add(ByteSlice.of((String) text), key);
      return key.slice();
    };
  }

  static Term compare(String operator, Term left, Term right) {
    Optional<Term> byTime =
        CellComparisons.withTime(operator, left, right)
            .or(() -> CellComparisons.withTime(mirrored(operator), right, left));
    if (byTime.isPresent()) {
      return byTime.get();
    }
    Pair pair = pair(left, right);
    IntPredicate holds = holds(operator);
    Comparator<Object> order =
        CellComparisons.orders(operator) && left.type().isUntyped() && right.type().isUntyped()
            ? untypedOrder(left.type(), right.type())
            : pair.order;
    return pair.left.combine(
        pair.right, ValueType.BOOLEAN, (a, b) -> holds.test(order.compare(a, b)));
  }

  /** Whether an operator is true, by the sign of its left side less its right. */
  static IntPredicate holds(String operator) {
    boolean unequal = operator.equals("!=");
    boolean below = unequal || operator.startsWith("<");
    boolean above = unequal || operator.startsWith(">");
    boolean equal = !unequal && operator.endsWith("=");
    return sign -> sign < 0 ? below : sign > 0 ? above : equal;
  }

  /** The operator that says the same once its sides are swapped. */
  static String mirrored(String operator) {
    return operator.startsWith("<") ? operator.replace('<', '>') : operator.replace('>', '<');
  }

  static Term notDistinct(Term left, Term right) {
    Optional<Term> byTime =
        CellComparisons.withTime("=", left, right)
            .or(() -> CellComparisons.withTime("=", right, left));
    if (byTime.isPresent()) {
      return Conditionals.coalesce(List.of(byTime.get(), Term.constant(ValueType.BOOLEAN, false)));
    }
    Pair pair = pair(left, right);
    return Term.over(
        List.of(left, right),
        ValueType.BOOLEAN,
        row -> {
          Object a = pair.left.of(row);
          Object b = pair.right.of(row);
          return (a == null || b == null)
              ? (a == null && b == null)
              : pair.order.compare(a, b) == 0;
        });
  }

  /** Constants that compare as one type are looked up, so that a long list costs little. */
  static Term in(Term value, List<Term> items) {
    Map<Family, List<Pair>> constants = new EnumMap<>(Family.class);
    List<Term> tests = new ArrayList<>();
    for (Term item : items) {
      Pair pair = pair(value, item);
      if (pair.right.constantValue().isPresent()
          && pair.left.type().kind() != Kind.FLOAT
          && CellComparisons.withTime("=", value, item).isEmpty()) {
        constants
            .computeIfAbsent(pair.right.type().family(), absent -> new ArrayList<>())
            .add(pair);
      } else {
        tests.add(compare("=", value, item));
      }
    }
    for (List<Pair> alike : constants.values()) {
      Set<Object> listed = new TreeSet<>(alike.get(0).order);
      alike.forEach(pair -> listed.add(pair.right.constantValue().orElseThrow()));
      tests.add(0, alike.get(0).left.map(ValueType.BOOLEAN, listed::contains));
    }
    return Conditionals.connect(tests, true);
  }
}
