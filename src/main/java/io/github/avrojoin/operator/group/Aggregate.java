package io.github.avrojoin.operator.group;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.data.expression.Builtin;
import io.github.avrojoin.data.expression.Callee;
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
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * One total of a group, with SQL's nulls.
 *
 * @param argument what it is taken of, which is null where its filter is not true; a constant for
 *     {@code count(*)}
 * @param listing how {@code string_agg} puts its values together
 */
public record Aggregate(Function function, Expression argument, @Nullable Listing listing)
    implements Serializable {
  /** What is done with the values. */
  public enum Function {
    COUNT,
    COUNT_DISTINCT,
    SUM,
    AVG,
    MIN,
    MAX,
    STRING_AGG
  }

  /** The order of a list's values, the text between them, and whether each is there only once. */
  public record Listing(
      List<Expression> order, List<Boolean> descending, String separator, boolean distinct)
      implements Serializable {}

  /** The root of {@code whole} calls a {@link Callee.Total}. */
  public static Aggregate of(Expression whole) {
    Node.Call call = (Node.Call) whole.root();
    Callee.Total total = (Callee.Total) call.callee();
    List<Node> all = call.arguments();
    int own = all.size() - total.descending().size() - (total.filtered() ? 1 : 0);
    // What the filter drops is not evaluated, and so cannot fail.
    List<Expression> parts =
        all.stream()
            .map(
                part ->
                    new Expression(
                        whole.text(),
                        !total.filtered()
                            ? part
                            : new Node.Call(
                                part.at(),
                                Builtin.CASE,
                                List.of(
                                    all.get(all.size() - 1),
                                    part,
                                    new Node.Literal(part.at(), Types.NULL, "")))))
            .toList();
    Function function = Function.valueOf(total.spelling().toUpperCase(Locale.ROOT));
    if (function == Function.STRING_AGG) {
      if (own > 2
          || (own == 2
              && !(all.get(1) instanceof Node.Literal literal
                  && literal.type().equals(Types.STRING)))) {
        throw whole.refusal(
            "string_agg takes a value, and then the text between two values in 'single quotes'.");
      }
      if (total.distinct()
          && all.subList(own, own + total.descending().size()).stream()
              .anyMatch(by -> !by.sameAs(all.get(0)))) {
        throw whole.refusal("With distinct, string_agg can be ordered only by its value.");
      }
      return new Aggregate(
          function,
          parts.get(0),
          new Listing(
              List.copyOf(parts.subList(own, own + total.descending().size())),
              total.descending(),
              own == 2 ? ((Node.Literal) all.get(1)).text() : ",",
              total.distinct()));
    }
    if (own > 1) {
      throw whole.refusal(
          total.spelling()
              + " takes one argument. For the values of one row, there are least and greatest.");
    }
    if (!total.descending().isEmpty()) {
      throw whole.refusal("Only string_agg takes order by.");
    }
    if (total.distinct() && function != Function.COUNT) {
      throw whole.refusal("Only count and string_agg take distinct.");
    }
    return new Aggregate(total.distinct() ? Function.COUNT_DISTINCT : function, parts.get(0), null);
  }

  /** The positions of the columns that it reads. */
  public Stream<Integer> fields() {
    return Stream.concat(
            Stream.of(argument), listing == null ? Stream.empty() : listing.order.stream())
        .flatMap(part -> part.fields().stream());
  }

  /** Whether a row that comes twice changes a number. */
  public boolean countsCopies() {
    return function == Function.COUNT || function == Function.SUM || function == Function.AVG;
  }

  /** The same, for rows whose columns lie elsewhere. */
  public Aggregate moved(IntUnaryOperator positions) {
    return new Aggregate(
        function,
        argument.moved(positions),
        listing == null
            ? null
            : new Listing(
                listing.order.stream().map(by -> by.moved(positions)).toList(),
                listing.descending,
                listing.separator,
                listing.distinct));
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
      case STRING_AGG -> {
        requireNonNull(listing).order.forEach(by -> by.compile(columns, Comparisons::ordered));
        yield ValueType.STRING;
      }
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
              case STRING_AGG -> Casts.asText(term);
            });
  }

  /** Its partial results, for one thread. */
  Accumulator accumulator(List<Column> columns) {
    Term term = term(columns);
    return switch (function) {
      case COUNT -> new Count(term);
      case STRING_AGG -> new TextList(argument, term, requireNonNull(listing), columns);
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
