package io.github.avrojoin.key;

import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.value.ValueFormat;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What statistics say of some values of one column.
 *
 * @param type without its null branch
 * @param least encoded, and not above any value; null if unknown
 * @param greatest likewise
 */
public record ValueRange(
    Schema type,
    @Nullable ByteSlice least,
    @Nullable ByteSlice greatest,
    boolean mayHaveNulls,
    boolean mayHaveValues) {
  /** Whether none of them can meet a condition. */
  public boolean rulesOut(Condition condition) {
    String operator = condition.operator();
    if (operator.equals("null")) {
      return !mayHaveNulls;
    }
    // NaN is above all numbers here, and statistics leave it out or make it a bound.
    boolean floating = Kind.of(type) == Kind.FLOAT || Kind.of(type) == Kind.DOUBLE;
    ByteSlice low =
        floating && least != null && holds(new Condition("", "=", "NaN", false), least)
            ? null
            : least;
    ByteSlice high = floating ? null : greatest;
    return !mayHaveValues
        || switch (operator) {
          case "<", "<=" -> fails(low, operator, condition);
          case ">", ">=" -> fails(high, operator, condition);
          case "=", "==" -> fails(low, "<=", condition) || fails(high, ">=", condition);
          case "!=", "<>" -> fails(low, "<", condition) && fails(high, ">", condition);
          default -> false;
        };
  }

  private boolean fails(@Nullable ByteSlice bound, String operator, Condition condition) {
    return bound != null
        && !holds(
            new Condition(condition.column(), operator, condition.value(), condition.quoted()),
            bound);
  }

  private boolean holds(Condition test, ByteSlice value) {
    Schema record = Records.of("avrojoin.Bound", List.of(Column.of("value", type)));
    return test.compile(record, 0, false, ValueFormat.PLAIN, warning -> {})
        .test(new Row(record).wrap(value));
  }
}
