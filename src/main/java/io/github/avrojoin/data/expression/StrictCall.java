package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import java.time.DateTimeException;
import java.util.List;
import java.util.function.Function;

/** Evaluates a function that gives null if any argument is null. */
final class StrictCall implements Function<Batch, Vector> {
  private final List<Term> arguments;
  private final boolean inLongs;
  private final Term.Kernel kernel;
  private final Flat[] in;
  private final Flat out = new Flat();

  StrictCall(List<Term> arguments, ValueType type, Term.Kernel kernel) {
    this.arguments = arguments;
    this.kernel = kernel;
    inLongs = type.inLongs();
    in = new Flat[arguments.size()];
  }

  @Override
  public Vector apply(Batch rows) {
    out.reset(rows.size(), inLongs);
    for (int i = 0; i < in.length; i++) {
      in[i] = argument(arguments.get(i), rows);
      addNulls(in[i], out);
    }
    kernel.apply(in, out);
    if (out.hasNulls) {
      clearNulls(out);
    }
    return out;
  }

  /**
   * An argument may not fail a row that an earlier one has made null. That is rare, so all rows are
   * tried first.
   */
  private Flat argument(Term argument, Batch rows) {
    try {
      return argument.values(rows);
    } catch (ValueFault | Problem | ArithmeticException | DateTimeException e) {
      if (!out.hasNulls) {
        throw e;
      }
      Subset present = new Subset().all(rows.size());
      present.keep(out.nulls, false);
      return present.spread(argument.values(present.of(rows)), rows.size());
    }
  }

  static void addNulls(Flat from, Flat to) {
    if (from.hasNulls) {
      boolean[] some = from.nulls;
      boolean[] all = to.nulls;
      for (int i = 0, count = to.size(); i < count; i++) {
        all[i] |= some[i];
      }
      to.hasNulls = true;
    }
  }

  private static void clearNulls(Flat values) {
    boolean[] nulls = values.nulls;
    for (int i = 0, count = values.size(); i < count; i++) {
      if (nulls[i]) {
        values.setNull(i);
      }
    }
  }
}
