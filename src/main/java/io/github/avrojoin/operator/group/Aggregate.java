package io.github.avrojoin.operator.group;

import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.data.expression.Casts;
import io.github.avrojoin.data.expression.Comparisons;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Node;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Types;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import org.apache.avro.Schema;

/**
 * One total of a group, with SQL's nulls.
 *
 * @param argument what it is taken of; a constant for {@code count(*)}
 */
public record Aggregate(Function function, Expression argument) implements Serializable {
  /** What is done with the values. */
  public enum Function {
    COUNT,
    COUNT_DISTINCT,
    SUM,
    AVG,
    MIN,
    MAX
  }

  private static final Map<String, Function> BY_NAME =
      Map.of(
          "count",
          Function.COUNT,
          "count distinct",
          Function.COUNT_DISTINCT,
          "sum",
          Function.SUM,
          "avg",
          Function.AVG,
          "min",
          Function.MIN,
          "max",
          Function.MAX);

  public static Aggregate of(Expression whole) {
    if (whole.root() instanceof Node.Call call) {
      if (call.name().equals("count(*)")) {
        return new Aggregate(
            Function.COUNT, new Expression(whole.text(), Node.Literal.truth(call.at(), true)));
      }
      Function function = BY_NAME.get(call.name());
      if (function != null && call.arguments().size() == 1) {
        return new Aggregate(function, new Expression(whole.text(), call.arguments().get(0)));
      }
    }
    throw whole.refusal(
        "An aggregate is count(*), count(distinct x), or count, sum, avg, min or max of one"
            + " expression, with nothing around it."
            + (whole.root() instanceof Node.Call call
                    && !BY_NAME.containsKey(call.name())
                    && call.name().length() > 2
                ? Suggestions.didYouMean(call.name(), new TreeSet<>(BY_NAME.keySet()))
                : ""));
  }

  /** The same, for rows whose columns lie elsewhere. */
  public Aggregate moved(IntUnaryOperator positions) {
    return new Aggregate(function, argument.moved(positions));
  }

  /** The type of its result. It refuses an argument that does not suit it. */
  public ValueType type(List<Column> columns) {
    ValueType given = argument.compile(columns).type();
    ValueType taken = term(columns).type();
    return switch (function) {
      case COUNT, COUNT_DISTINCT -> ValueType.LONG;
      case AVG -> ValueType.DOUBLE;
      case MIN, MAX -> given;
      case SUM -> widened(taken);
    };
  }

  private static ValueType widened(ValueType number) {
    return switch (number.kind()) {
      case INT -> ValueType.LONG;
      case LONG -> ValueType.of(Types.decimal(ValueType.MOST_DIGITS, 0));
      case DECIMAL ->
          ValueType.of(
              Types.decimal(
                  Math.max(ValueType.MOST_DIGITS, Types.precision(number.schema())),
                  number.scale()));
      case FLOAT -> ValueType.DOUBLE;
      default -> number;
    };
  }

  /** The type of the column that holds its result. */
  public Schema columnType(List<Column> columns) {
    return function == Function.COUNT || function == Function.COUNT_DISTINCT
        ? ValueType.LONG.schema()
        : type(columns).columnType();
  }

  private Term term(List<Column> columns) {
    return argument.compile(
        columns,
        term ->
            switch (function) {
              case SUM, AVG -> Casts.asNumber(term);
              case MIN, MAX -> Comparisons.ordered(term);
              case COUNT, COUNT_DISTINCT -> term;
            });
  }

  /** Its partial results, for one thread. */
  Accumulator accumulator(List<Column> columns) {
    Term term = term(columns);
    return switch (function) {
      case COUNT -> new Count(term);
      case COUNT_DISTINCT -> new DistinctCount(term);
      case SUM, AVG ->
          term.type().family() == ValueType.Family.FLOATING
              ? new FloatSum(this, term, type(columns))
              : new DecimalSum(this, term, type(columns));
      case MIN, MAX ->
          LongExtreme.suits(term.type())
              ? new LongExtreme(term, function == Function.MAX)
              : new RankedExtreme(term, function == Function.MAX);
    };
  }
}
