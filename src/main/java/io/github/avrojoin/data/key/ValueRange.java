package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.io.Serializable;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Some values of one column: those that statistics allow for, or those that a filter wants. NaN is
 * above all numbers.
 *
 * @param type without its null branch
 * @param least null if there is no bound below
 * @param greatest null if there is no bound above
 */
public record ValueRange(
    Schema type,
    @Nullable Bound least,
    @Nullable Bound greatest,
    boolean mayHaveNulls,
    boolean mayHaveValues)
    implements Serializable {
  /** One end of a range, whose value has the Avro encoding of the range's type. */
  public record Bound(Key value, boolean inclusive) implements Serializable {}

  /**
   * What a file's statistics say. They leave NaN out or make it a bound, so floats have no bound
   * above.
   */
  public static ValueRange ofStatistics(
      Schema type,
      @Nullable ByteSlice least,
      @Nullable ByteSlice greatest,
      boolean mayHaveNulls,
      boolean mayHaveValues) {
    boolean floating = Kind.of(type) == Kind.FLOAT || Kind.of(type) == Kind.DOUBLE;
    Bound low = least == null ? null : new Bound(new Key(least), true);
    return new ValueRange(
        type,
        low == null || (floating && isNaN(type, low)) ? null : low,
        greatest == null || floating ? null : new Bound(new Key(greatest), true),
        mayHaveNulls,
        mayHaveValues);
  }

  /** The one value that is encoded here, in a type that may have a null branch. */
  public static ValueRange ofValue(Schema type, ByteSlice encoded) {
    ByteSlice value = new ByteSlice().set(encoded);
    boolean isNull = (type.isUnion() ? type.getTypes().get(value.takeInt()) : type).isNullable();
    Bound only = isNull ? null : new Bound(new Key(value), true);
    return new ValueRange(Types.valueType(type), only, only, isNull, !isNull);
  }

  private static boolean isNaN(Schema type, Bound bound) {
    ByteBuilder nan = new ByteBuilder();
    KeyBytes.addFloat(Double.NaN, nan);
    return sortKey(type, bound).sameAs(nan);
  }

  /** Whether a value, or null, can lie in both. */
  public boolean overlaps(ValueRange other) {
    return (mayHaveNulls && other.mayHaveNulls)
        || (mayHaveValues && other.mayHaveValues && !liesBelow(other) && !other.liesBelow(this));
  }

  private boolean liesBelow(ValueRange other) {
    if (greatest == null || other.least == null) {
      return false;
    }
    int order = sortKey(type, greatest).compareWith(sortKey(other.type, other.least));
    return order < 0 || (order == 0 && !(greatest.inclusive && other.least.inclusive));
  }

  private static ByteSlice sortKey(Schema type, Bound bound) {
    ByteBuilder key = new ByteBuilder();
    PartEncoder.of(type, List.of(), KeyBytes::addText)
        .encode(new ByteSlice().set(bound.value.slice()), key);
    return key.slice();
  }

  /** A range that holds both. Their bounds must be inclusive, as those of statistics are. */
  public ValueRange union(ValueRange other) {
    ValueRange one = mayHaveValues ? this : other;
    ValueRange another = other.mayHaveValues ? other : this;
    return new ValueRange(
        type,
        outer(one.least, another.least, -1),
        outer(one.greatest, another.greatest, 1),
        mayHaveNulls || other.mayHaveNulls,
        mayHaveValues || other.mayHaveValues);
  }

  private @Nullable Bound outer(@Nullable Bound one, @Nullable Bound other, int outward) {
    if (one == null || other == null) {
      return null;
    }
    return outward * sortKey(type, one).compareWith(sortKey(type, other)) > 0 ? one : other;
  }
}
