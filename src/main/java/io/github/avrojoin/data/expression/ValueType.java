package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * The type of an expression. Any value may be null.
 *
 * @param valueFormat how the text of its table writes dates and numbers
 */
public record ValueType(Schema schema, Typing typing, ValueFormat valueFormat) {
  static final ValueType NULL = of(Types.NULL);
  static final ValueType BOOLEAN = named("boolean");
  static final ValueType INT = named("int");
  public static final ValueType LONG = named("long");
  public static final ValueType DOUBLE = named("double");
  public static final ValueType STRING = named("string");
  static final ValueType DATE = named("date");
  static final ValueType TIMESTAMP = named("timestamp");

  /** An exact number of any size and scale. */
  public static final ValueType EXACT = named("big-decimal");

  private static final String COMPUTED_MARK = "avrojoin.computed";

  /**
   * An exact number that was computed from untyped text. Its scale is known only once all rows are.
   */
  static final ValueType COMPUTED = computed();

  /** The most digits that DuckDB and Spark allow a decimal. */
  public static final int MOST_DIGITS = 38;

  /** Whether text takes on the type of what stands beside it. */
  public enum Typing {
    TYPED,
    UNTYPED,
    LITERAL
  }

  /** Types whose values compare with each other. */
  public enum Family {
    NULL,
    BOOLEAN,
    WHOLE,
    DECIMAL,
    FLOATING,
    TEXT,
    DATE,
    TIME,
    TIMESTAMP,
    BYTES,
    NESTED
  }

  /** The type of a column. A union of several types keeps its null, and so its indexes. */
  public static ValueType of(Schema type) {
    return new ValueType(
        Types.valueBranches(type).size() > 1 ? type : Types.valueType(type),
        Typing.TYPED,
        ValueFormat.PLAIN);
  }

  static ValueType named(String name) {
    return of(Types.named(name));
  }

  /** A decimal with room for these digits, as far as {@link #MOST_DIGITS} allows. */
  static ValueType decimal(int wholeDigits, int scale, ValueType... operands) {
    int most =
        Stream.of(operands)
            .mapToInt(type -> type.wholeDigits() + type.scale())
            .reduce(Math.max(MOST_DIGITS, scale), Math::max);
    return of(Types.decimal(Math.max(1, Math.min(most, wholeDigits + scale)), scale));
  }

  public Kind kind() {
    return Kind.of(schema);
  }

  public Family family() {
    return switch (kind()) {
      case NULL -> Family.NULL;
      case BOOLEAN -> Family.BOOLEAN;
      case INT, LONG -> Family.WHOLE;
      case DECIMAL, BIG_DECIMAL -> Family.DECIMAL;
      case FLOAT, DOUBLE -> Family.FLOATING;
      case STRING, ENUM, UUID_TEXT, UUID_FIXED -> Family.TEXT;
      case DATE -> Family.DATE;
      case TIME -> Family.TIME;
      case TIMESTAMP, LOCAL_TIMESTAMP -> Family.TIMESTAMP;
      case BYTES, FIXED, DURATION -> Family.BYTES;
      case RECORD, ARRAY, MAP, UNION -> Family.NESTED;
    };
  }

  public boolean isUntyped() {
    return typing == Typing.UNTYPED;
  }

  boolean adapts() {
    return typing != Typing.TYPED;
  }

  boolean isMoment() {
    return family() == Family.DATE || family() == Family.TIMESTAMP;
  }

  public int scale() {
    return kind() == Kind.DECIMAL ? Types.scale(schema) : 0;
  }

  int wholeDigits() {
    return kind() == Kind.DECIMAL
        ? Types.precision(schema) - scale()
        : kind() == Kind.INT ? 10 : 19;
  }

  /** The type of a column that holds its values. */
  public Schema columnType() {
    return Types.nullable(family() == Family.NULL ? Types.STRING : schema);
  }

  /** The narrowest type that holds the values of two typed ones. */
  ValueType widened(ValueType other) {
    if (family() == Family.NULL || other.family() == Family.NULL) {
      return family() == Family.NULL ? other : this;
    }
    if (schema.equals(other.schema)) {
      return of(schema);
    }
    if (kind().isNumber() && other.kind().isNumber()) {
      return widerNumber(other);
    }
    if (isMoment() && other.isMoment() && family() != other.family()) {
      return family() == Family.DATE ? other : this;
    }
    if (family() != other.family() || family() == Family.NESTED) {
      throw new Mistake(
          "The types "
              + this
              + " and "
              + other
              + " do not go together. Change one with cast(... as TYPE).");
    }
    return switch (family()) {
      case TIME, TIMESTAMP ->
          Types.secondDigits(schema) >= Types.secondDigits(other.schema) ? this : other;
      case TEXT -> STRING;
      case BYTES -> named("bytes");
      default -> this;
    };
  }

  private ValueType widerNumber(ValueType other) {
    for (Kind absorbing : List.of(Kind.DOUBLE, Kind.FLOAT, Kind.BIG_DECIMAL)) {
      if (kind() == absorbing || other.kind() == absorbing) {
        return kind() == absorbing ? this : other;
      }
    }
    return family() == Family.WHOLE && other.family() == Family.WHOLE
        ? LONG
        : decimal(
            Math.max(wholeDigits(), other.wholeDigits()),
            Math.max(scale(), other.scale()),
            this,
            other);
  }

  @Override
  public String toString() {
    return isUntyped() ? "untyped text" : Types.describe(schema);
  }

  private static ValueType computed() {
    Schema marked = Types.named("big-decimal");
    marked.addProp(COMPUTED_MARK, true);
    return of(marked);
  }

  /** Whether it is a number that was computed from untyped text. */
  public boolean isComputed() {
    return schema.getObjectProp(COMPUTED_MARK) != null;
  }

  /** Whether its vectors hold longs, as far as the values fit. */
  boolean inLongs() {
    return kind() != Kind.NULL && Flat.holdsLongs(schema);
  }
}
