package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An expression, or a part of one, that is ready to be evaluated.
 *
 * @param constant whether it reads no column
 */
public record Term(
    ValueType type,
    Evaluator evaluator,
    boolean constant,
    @Nullable Function<Batch, io.github.avrojoin.data.batch.Vector> vectors) {
  Term(ValueType type, Evaluator evaluator, boolean constant) {
    this(type, evaluator, constant, null);
  }

  /** The value for each row, in a vector of the type's column type, valid until the next call. */
  public io.github.avrojoin.data.batch.Vector evaluate(Batch rows) {
    return java.util.Objects.requireNonNull(vectors).apply(rows);
  }

  private static final Row NO_ROW = new Row(Records.of("avrojoin.None", List.of()));

  /** Gives the value for a row, in the class of its type's family. */
  @FunctionalInterface
  public interface Evaluator {
    @Nullable Object of(Row row);
  }

  /** Works on a value that is not null. */
  @FunctionalInterface
  interface Unary {
    @Nullable Object apply(Object value);
  }

  /** Works on two values that are not null. */
  @FunctionalInterface
  interface Binary {
    @Nullable Object apply(Object left, Object right);
  }

  static Term constant(ValueType type, @Nullable Object value) {
    return new Term(type, row -> value, true);
  }

  /** A term that reads only these others. If they are constant it is worked out at once. */
  static Term over(List<Term> inputs, ValueType type, Evaluator evaluator) {
    return inputs.stream().allMatch(Term::constant)
        ? constant(type, evaluator.of(NO_ROW))
        : new Term(type, evaluator, false);
  }

  /** A function that gives null if any argument is null. */
  static Term strict(List<Term> arguments, ValueType type, Function<Object[], Object> function) {
    Object[] values = new Object[arguments.size()];
    return over(
        arguments,
        type,
        row -> {
          for (int i = 0; i < values.length; i++) {
            Object value = arguments.get(i).of(row);
            if (value == null) {
              return null;
            }
            values[i] = value;
          }
          return function.apply(values);
        });
  }

  public @Nullable Object of(Row row) {
    return evaluator.of(row);
  }

  /** The value of what must be a constant, since a type or a pattern depends on it. */
  Object requireConstant(String what) {
    Object value = constant ? of(NO_ROW) : null;
    if (value == null) {
      throw new Mistake(what + " must be a constant.");
    }
    return value;
  }

  Optional<Object> constantValue() {
    return Optional.ofNullable(constant ? of(NO_ROW) : null);
  }

  Term map(ValueType result, Unary function) {
    Evaluator own = evaluator;
    return over(
        List.of(this),
        result,
        row -> {
          Object value = own.of(row);
          return value == null ? null : function.apply(value);
        });
  }

  Term combine(Term other, ValueType result, Binary function) {
    Evaluator first = evaluator;
    Evaluator second = other.evaluator;
    return over(
        List.of(this, other),
        result,
        row -> {
          Object left = first.of(row);
          Object right = left == null ? null : second.of(row);
          return left == null || right == null ? null : function.apply(left, right);
        });
  }

  /** The same values, under another type of their family. */
  Term retyped(ValueType other) {
    return new Term(other, evaluator, constant);
  }
}
