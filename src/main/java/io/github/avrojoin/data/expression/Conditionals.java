package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.ValueType.Family;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What picks among values, and evaluates each only for the rows that need it. */
final class Conditionals {
  private Conditionals() {}

  static Term not(Term operand) {
    return Term.strict(
        List.of(Casts.asBoolean(operand)),
        ValueType.BOOLEAN,
        (in, out) -> {
          long[] from = in[0].longs;
          long[] to = out.longs;
          for (int row = 0, count = out.size(); row < count; row++) {
            to[row] = from[row] ^ 1;
          }
        });
  }

  static Term isNull(Term operand) {
    Flat out = new Flat();
    return Term.over(
        List.of(operand),
        ValueType.BOOLEAN,
        rows -> {
          boolean[] nulls = operand.values(rows).nulls;
          long[] to = out.reset(rows.size(), true).longs;
          for (int row = 0, count = rows.size(); row < count; row++) {
            to[row] = nulls[row] ? 1 : 0;
          }
          return out;
        });
  }

  /** {@code or}, which true decides, or else {@code and}. */
  static Term connect(List<Term> operands, boolean deciding) {
    List<Term> tests = operands.stream().map(Casts::asBoolean).toList();
    if (tests.size() == 1) {
      return tests.get(0);
    }
    int decisive = deciding ? 1 : 0;
    Subset open = new Subset();
    Flat out = new Flat();
    return Term.over(
        tests,
        ValueType.BOOLEAN,
        rows -> {
          Arrays.fill(out.reset(rows.size(), true).longs, 0, rows.size(), decisive);
          open.all(rows.size());
          for (int i = 0; i < tests.size() && open.size() > 0; i++) {
            Flat truths = tests.get(i).values(open.of(rows));
            if (truths.hasNulls || out.hasNulls) {
              decideWithNulls(truths, decisive, open, out);
            } else {
              open.keep(truths.longs, 1 - decisive);
            }
          }
          setUndecided(open, 1 - decisive, out);
          return out;
        });
  }

  private static void decideWithNulls(Flat truths, int decisive, Subset open, Flat out) {
    int[] positions = open.positions();
    int kept = 0;
    out.hasNulls = true;
    for (int i = 0, count = open.size(); i < count; i++) {
      int row = positions[i];
      boolean stays = truths.nulls[i] || truths.longs[i] != decisive;
      out.nulls[row] = stays && (out.nulls[row] || truths.nulls[i]);
      positions[kept] = row;
      kept += stays ? 1 : 0;
    }
    open.truncate(kept);
  }

  private static void setUndecided(Subset open, int truth, Flat out) {
    int[] positions = open.positions();
    boolean any = false;
    for (int i = 0, count = open.size(); i < count; i++) {
      boolean unknown = out.nulls[positions[i]];
      out.longs[positions[i]] = unknown ? 0 : truth;
      any |= unknown;
    }
    out.hasNulls = any;
  }

  /** {@code parts} are pairs of a test and a result, and then the last result. */
  static Term choose(List<Term> parts, UnaryOperator<Term> asTest) {
    List<Term> tests = new ArrayList<>();
    List<Term> given = new ArrayList<>();
    for (int i = 0; i + 1 < parts.size(); i += 2) {
      tests.add(asTest.apply(parts.get(i)));
      given.add(parts.get(i + 1));
    }
    given.add(parts.get(parts.size() - 1));
    List<Term> results = unified(given);
    ValueType type = results.get(0).type();
    boolean inLongs = type.inLongs();
    Subset open = new Subset();
    Subset chosen = new Subset();
    Flat out = new Flat();
    return Term.over(
        Stream.concat(tests.stream(), results.stream()).toList(),
        type,
        rows -> {
          out.reset(rows.size(), inLongs);
          open.all(rows.size());
          for (int i = 0; i < tests.size() && open.size() > 0; i++) {
            long[] truths = tests.get(i).values(open.of(rows)).longs;
            chosen.copy(open).keep(truths, 1);
            open.keep(truths, 0);
            fill(results.get(i), chosen, rows, out);
          }
          fill(results.get(tests.size()), open, rows, out);
          return out;
        });
  }

  private static void fill(Term result, Subset chosen, Batch rows, Flat out) {
    if (chosen.size() > 0) {
      Flat values = result.values(chosen.of(rows));
      int[] positions = chosen.positions();
      for (int i = 0, count = chosen.size(); i < count; i++) {
        out.copy(positions[i], values, i);
      }
    }
  }

  static Term coalesce(List<Term> given) {
    List<Term> arguments = unified(given);
    ValueType type = arguments.get(0).type();
    boolean inLongs = type.inLongs();
    Subset open = new Subset();
    Flat out = new Flat();
    return Term.over(
        arguments,
        type,
        rows -> {
          out.reset(rows.size(), inLongs);
          open.all(rows.size());
          for (int i = 0; i < arguments.size() - 1 && open.size() > 0; i++) {
            Flat values = arguments.get(i).values(open.of(rows));
            if (!values.hasNulls && open.size() == rows.size()) {
              return values;
            }
            fillPresent(values, open, out);
            open.keep(values.nulls, true);
          }
          fill(arguments.get(arguments.size() - 1), open, rows, out);
          return out;
        });
  }

  private static void fillPresent(Flat values, Subset open, Flat out) {
    int[] positions = open.positions();
    for (int i = 0, count = open.size(); i < count; i++) {
      if (!values.nulls[i]) {
        out.copy(positions[i], values, i);
      }
    }
  }

  static Term nullIf(Term value, Term other) {
    Term equal = Comparisons.compare(Comparison.EQUAL, value, other);
    Subset kept = new Subset();
    return Term.over(
        List.of(value, other),
        value.type(),
        rows -> {
          kept.all(rows.size()).keep(equal.values(rows).longs, 0);
          return kept.spread(value.values(kept.of(rows)), rows.size());
        });
  }

  /** The greatest argument that is not null if {@code sign} is 1, and the least if it is -1. */
  static Term extreme(List<Term> given, int sign) {
    List<Term> arguments = unified(given);
    ValueType type = arguments.get(0).type();
    Order order = Order.of(type);
    boolean inLongs = type.inLongs();
    Flat[] in = new Flat[arguments.size()];
    Flat out = new Flat();
    return Term.over(
        arguments,
        type,
        rows -> {
          Arrays.setAll(in, i -> arguments.get(i).values(rows));
          out.reset(rows.size(), inLongs);
          for (int row = 0; row < rows.size(); row++) {
            Flat best = in[0];
            for (int i = 1; i < in.length; i++) {
              if (!in[i].nulls[row]
                  && (best.nulls[row]
                      || Integer.signum(order.compare(in[i], row, best, row)) == sign)) {
                best = in[i];
              }
            }
            out.copy(row, best, row);
          }
          return out;
        });
  }

  /** The terms as one type. */
  private static List<Term> unified(List<Term> terms) {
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
    return terms.stream().map(term -> Casts.to(term, common)).toList();
  }
}
