package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Constant;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** An expression, or a part of one, that is ready to be evaluated. For one thread. */
public final class Term {
  private static final int NO_FIELD = -1;
  private static final int SEVERAL_FIELDS = -2;

  /** Fills a vector whose nulls are set already. What it writes in those rows is dropped. */
  @FunctionalInterface
  interface Kernel {
    void apply(Flat[] in, Flat out);
  }

  /** Sets one row, for which no argument is null. */
  @FunctionalInterface
  interface RowKernel {
    void apply(Flat[] in, int row, Flat out);
  }

  private final ValueType type;

  /** The position of the column that it reads, if that is just one. */
  private final int field;

  private final Function<Batch, Vector> evaluator;

  private Term(ValueType type, int field, Function<Batch, Vector> evaluator) {
    this.type = type;
    this.field = field;
    this.evaluator = evaluator;
  }

  /** {@code value} has one row, and never changes. */
  static Term constant(ValueType type, Flat value) {
    Constant constant = new Constant(value);
    return new Term(type, NO_FIELD, rows -> constant.sized(rows.size()));
  }

  static Term column(ValueType type, int position) {
    if (type.family() == ValueType.Family.NULL) {
      Constant none = Constant.ofNull(type.columnType());
      return new Term(type, position, rows -> none.sized(rows.size()));
    }
    return new Term(type, position, rows -> rows.column(position).decoded());
  }

  /** A term that reads only these others. If they are constant it is worked out at once. */
  static Term over(List<Term> inputs, ValueType type, Function<Batch, Vector> evaluator) {
    int field = NO_FIELD;
    for (Term input : inputs) {
      if (input.field != NO_FIELD) {
        field = field == NO_FIELD || field == input.field ? input.field : SEVERAL_FIELDS;
      }
    }
    if (field == NO_FIELD) {
      return constant(type, EntryCache.copyOf(evaluator.apply(new Batch(0).reset(1)).flat()));
    }
    return new Term(
        type, field, field == SEVERAL_FIELDS ? evaluator : new EntryCache(field, evaluator));
  }

  /** A function that gives null if any argument is null. */
  static Term strict(List<Term> arguments, ValueType type, Kernel kernel) {
    return over(arguments, type, new StrictCall(arguments, type, kernel));
  }

  /** The same for a function that is not worth a loop of its own. */
  static Term byRow(List<Term> arguments, ValueType type, RowKernel kernel) {
    return strict(
        arguments,
        type,
        (in, out) -> {
          for (int row = 0; row < out.size(); row++) {
            if (!out.nulls[row]) {
              kernel.apply(in, row, out);
            }
          }
        });
  }

  public ValueType type() {
    return type;
  }

  /** Whether it reads no column. */
  public boolean constant() {
    return field == NO_FIELD;
  }

  /** The value for each row, in a vector of the type's column type, valid until the next call. */
  public Vector evaluate(Batch rows) {
    return evaluator.apply(rows);
  }

  Flat values(Batch rows) {
    return evaluate(rows).flat();
  }

  /** A vector of one row, if it is a constant other than null. */
  Optional<Flat> constantValue() {
    return constant()
        ? Optional.of(((Constant) evaluate(new Batch(0))).value()).filter(value -> !value.nulls[0])
        : Optional.empty();
  }

  /** The value of what must be a constant, since a type or a pattern depends on it. */
  Flat requireConstant(String what) {
    return constantValue().orElseThrow(() -> new Mistake(what + " must be a constant."));
  }

  String requireText(String what) {
    return TextFunctions.string(Casts.asText(this).requireConstant(what), 0);
  }

  long requireWhole(String what) {
    return Casts.asWhole(this).requireConstant(what).longs[0];
  }

  /** The same values, under another type that holds them alike. */
  Term retyped(ValueType other) {
    return new Term(other, field, evaluator);
  }

  /** The same, with its faults as failures of an expression. */
  Term failingAs(Expression whole) {
    return new Term(
        type,
        field,
        rows -> {
          try {
            return evaluate(rows);
          } catch (ValueFault fault) {
            throw whole.failure(fault.reason());
          } catch (ArithmeticException | DateTimeException e) {
            throw whole.failure(Message.plain("a value overflows (" + e.getMessage() + ")"));
          }
        });
  }
}
