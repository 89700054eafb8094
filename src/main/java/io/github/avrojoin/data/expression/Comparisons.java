package io.github.avrojoin.data.expression;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.ValueType.Family;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.PackedBytes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Compares values, once both sides have been made exact numbers or both bytes. */
public final class Comparisons {
  private Comparisons() {}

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

  /** Whether the keys of a type are bytes, rather than what {@link Exacts} reads. */
  static boolean byBytes(ValueType type) {
    return type.family() == Family.TEXT
        || type.family() == Family.BYTES
        || type.family() == Family.NULL;
  }

  /**
   * What has the order that a term has as a value of a type. It need not fit that type's precision
   * or unit.
   */
  static Term key(Term term, ValueType type) {
    Family own = term.type().family();
    boolean stays = own == type.family() && !term.type().adapts();
    return switch (type.family()) {
      case TIMESTAMP -> Casts.asSeconds(term);
      case DECIMAL -> stays || own == Family.WHOLE ? term : Casts.to(term, ValueType.EXACT);
      case FLOATING -> sortable(stays ? term : Casts.to(term, type));
      case TEXT -> Casts.to(stays ? term : Casts.to(term, type), ValueType.STRING);
      default -> ordered(stays ? term : Casts.to(term, type));
    };
  }

  /** Longs in the order of floats, with one zero and with NaN above all. */
  private static Term sortable(Term floating) {
    boolean single = floating.type().kind() == Kind.FLOAT;
    return Term.strict(
        List.of(floating),
        ValueType.LONG,
        (in, out) -> {
          Flat values = in[0];
          long[] to = out.longs;
          for (int row = 0, count = out.size(); row < count; row++) {
            long bits = Double.doubleToLongBits(NumberCasts.floating(values, row, single) + 0.0);
            to[row] = bits ^ ((bits >> 63) >>> 1);
          }
        });
  }

  /** The term itself, unless its values have no order. */
  public static Term ordered(Term term) {
    requireNonNull(Order.of(term.type()));
    return term;
  }

  private static Optional<Term> withTime(Comparison comparison, Term left, Term right) {
    return CellComparisons.withTime(comparison, left, right)
        .or(() -> CellComparisons.withTime(comparison.mirrored(), right, left));
  }

  static Term compare(Comparison comparison, Term left, Term right) {
    Optional<Term> byTime = withTime(comparison, left, right);
    if (byTime.isPresent()) {
      return byTime.get();
    }
    if (comparison.orders() && left.type().isUntyped() && right.type().isUntyped()) {
      Order order = Order.untyped(left.type(), right.type());
      return Term.byRow(
          List.of(left, right),
          ValueType.BOOLEAN,
          (in, row, out) ->
              out.longs[row] = comparison.truth(order.compare(in[0], row, in[1], row)));
    }
    ValueType type = comparedAs(left.type(), right.type());
    Term a = key(left, type);
    Term b = key(right, type);
    return Term.strict(List.of(a, b), ValueType.BOOLEAN, kernel(comparison, type, a, b));
  }

  private static Term.Kernel kernel(Comparison comparison, ValueType type, Term a, Term b) {
    if (byBytes(type)) {
      return comparison.orders()
          ? (in, out) -> orderBytes(comparison, in[0], in[1], out)
          : (in, out) -> matchBytes(comparison, in[0], in[1], out);
    }
    Exacts left = new Exacts(a.type());
    Exacts right = new Exacts(b.type());
    Term.Kernel any =
        (in, out) -> {
          if (in[0].inLongs() && in[1].inLongs() && left.scale == right.scale) {
            compareLongs(comparison.outcomes, in[0].longs, in[1].longs, out.longs, out.size());
          } else {
            compareExacts(comparison, left, in[0], right, in[1], out);
          }
        };
    BigDecimal bound =
        b.constantValue().map(value -> right.get(value, 0).movePointRight(left.scale)).orElse(null);
    if (bound == null || bound.toBigInteger().bitLength() >= Long.SIZE - 1) {
      return any;
    }
    BigDecimal floor = bound.setScale(0, RoundingMode.FLOOR);
    long limit = floor.longValue();
    // A value at the floor of a bound that it cannot have is below that bound.
    int outcomes =
        floor.compareTo(bound) == 0
            ? comparison.outcomes
            : (comparison.outcomes & 0b101) | ((comparison.outcomes & 1) << 1);
    return (in, out) -> {
      if (in[0].inLongs()) {
        compareLongs(outcomes, in[0].longs, limit, out.longs, out.size());
      } else {
        any.apply(in, out);
      }
    };
  }

  private static void compareLongs(int outcomes, long[] a, long[] b, long[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[i] = (outcomes >> ((a[i] >= b[i] ? 1 : 0) + (a[i] > b[i] ? 1 : 0))) & 1;
    }
  }

  private static void compareLongs(int outcomes, long[] a, long b, long[] to, int count) {
    for (int i = 0; i < count; i++) {
      to[i] = (outcomes >> ((a[i] >= b ? 1 : 0) + (a[i] > b ? 1 : 0))) & 1;
    }
  }

  private static void compareExacts(
      Comparison comparison, Exacts left, Flat a, Exacts right, Flat b, Flat out) {
    for (int row = 0, count = out.size(); row < count; row++) {
      if (!out.nulls[row]) {
        out.longs[row] = comparison.truth(left.compare(a, row, right, b, row));
      }
    }
  }

  private static void orderBytes(Comparison comparison, Flat a, Flat b, Flat out) {
    for (int row = 0, count = out.size(); row < count; row++) {
      out.longs[row] =
          comparison.truth(
              Arrays.compareUnsigned(
                  a.bytes, a.starts[row], a.ends[row], b.bytes, b.starts[row], b.ends[row]));
    }
  }

  private static void matchBytes(Comparison comparison, Flat a, Flat b, Flat out) {
    int ifEqual = comparison.truth(0);
    for (int row = 0, count = out.size(); row < count; row++) {
      out.longs[row] = sameBytes(a, row, b, row) ? ifEqual : 1 - ifEqual;
    }
  }

  static boolean sameBytes(Flat a, int aRow, Flat b, int bRow) {
    int aFrom = a.starts[aRow];
    int bFrom = b.starts[bRow];
    int length = a.ends[aRow] - aFrom;
    return length == b.ends[bRow] - bFrom
        && (length <= Flat.SPARE_BYTES
            ? PackedBytes.areEqual(a.bytes, aFrom, b.bytes, bFrom, length)
            : Arrays.equals(a.bytes, aFrom, aFrom + length, b.bytes, bFrom, bFrom + length));
  }

  static Term notDistinct(Term left, Term right) {
    Optional<Term> byTime = withTime(Comparison.EQUAL, left, right);
    if (byTime.isPresent()) {
      return Conditionals.coalesce(
          List.of(byTime.get(), Conditionals.isNull(right.constant() ? right : left)));
    }
    ValueType type = comparedAs(left.type(), right.type());
    Term a = key(left, type);
    Term b = key(right, type);
    Term.Kernel equal = kernel(Comparison.EQUAL, type, a, b);
    Flat out = new Flat();
    return Term.over(
        List.of(a, b),
        ValueType.BOOLEAN,
        rows -> {
          Flat[] in = {a.values(rows), b.values(rows)};
          int count = rows.size();
          out.reset(count, true);
          for (int row = 0; row < count; row++) {
            out.nulls[row] = in[0].nulls[row] || in[1].nulls[row];
          }
          equal.apply(in, out);
          for (int row = 0; row < count; row++) {
            if (out.nulls[row]) {
              out.longs[row] = in[0].nulls[row] == in[1].nulls[row] ? 1 : 0;
              out.nulls[row] = false;
            }
          }
          return out;
        });
  }
}
