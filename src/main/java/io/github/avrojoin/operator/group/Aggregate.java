package io.github.avrojoin.operator.group;

import io.github.avrojoin.common.display.Suggestions;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.expression.Casts;
import io.github.avrojoin.data.expression.Comparisons;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Node;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.expression.Values;
import io.github.avrojoin.data.key.ContentKey;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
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
            Function.COUNT,
            new Expression(whole.text(), new Node.Literal(call.at(), "boolean", "true")));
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

  /** What makes the empty partial results of one thread. */
  Supplier<Accumulator> accumulators(List<Column> columns) {
    Term term = term(columns);
    ValueType type = type(columns);
    Values.Encoder encoder = Values.encoder(type.columnType());
    return switch (function) {
      case COUNT -> () -> new Accumulator.Count(term.evaluator());
      case COUNT_DISTINCT -> () -> new Accumulator.Count(row -> null);
      case SUM, AVG -> {
        BiConsumer<ExactSum, ByteBuilder> finish =
            (sum, out) -> encoder.add(sum.count() == 0 ? null : total(sum, type), out);
        yield () -> new Accumulator.Sum(term.evaluator(), finish);
      }
      case MIN, MAX -> {
        // Equal values may be written differently, and the same one must win in every run.
        Comparator<Object> order =
            Comparisons.order(type)
                .thenComparing((a, b) -> a.equals(b) ? 0 : a.toString().compareTo(b.toString()));
        Accumulator.Least.Rules rules =
            new Accumulator.Least.Rules(
                term.evaluator(),
                function == Function.MIN ? order : order.reversed(),
                encoder,
                Values.decoder(type.columnType()));
        yield () -> new Accumulator.Least(rules);
      }
    };
  }

  private Object total(ExactSum sum, ValueType type) {
    if (!sum.isFinite()) {
      return sum.infinite();
    }
    BigDecimal total = sum.value();
    if (function == Function.AVG) {
      return total.divide(BigDecimal.valueOf(sum.count()), MathContext.DECIMAL128).doubleValue();
    }
    Object value =
        switch (type.kind()) {
          case DOUBLE -> Double.isFinite(total.doubleValue()) ? total.doubleValue() : null;
          case LONG -> total.toBigInteger().bitLength() < Long.SIZE ? total.longValue() : null;
          case DECIMAL ->
              total.setScale(type.scale()).precision() <= Types.precision(type.schema())
                  ? total
                  : null;
          default -> total;
        };
    if (value == null) {
      throw argument.failure(
          Message.plain(total.round(MathContext.DECIMAL128) + " is out of range for " + type));
    }
    return value;
  }

  /** What appends the key of a row's value, and says that it is not null. */
  BiPredicate<Row, ByteBuilder> valueKeys(List<Column> columns) {
    Term term = term(columns);
    Values.Encoder encoder = Values.encoder(term.type().columnType());
    Recoder content = ContentKey.of(term.type().columnType());
    ByteBuilder encoded = new ByteBuilder();
    return (row, key) -> {
      Object value = term.of(row);
      if (value != null) {
        encoded.clear();
        encoder.add(value, encoded);
        content.recode(encoded.slice(), key);
      }
      return value != null;
    };
  }
}
