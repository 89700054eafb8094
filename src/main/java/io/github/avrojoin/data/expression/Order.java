package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.MixedOrder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.EnumSymbols;
import io.github.avrojoin.data.row.Kind;
import java.util.Arrays;
import java.util.List;

/** The order of values in vectors. For one thread. */
@FunctionalInterface
interface Order {
  /** Below, at or above zero, for two values that are not null. */
  int compare(Flat a, int aRow, Flat b, int bRow);

  /** That of a type. NaN is above all numbers, and ties of untyped text go by text. */
  static Order of(ValueType type) {
    if (type.isUntyped()) {
      Order byValue = untyped(type, type);
      Order byText = ofBytes();
      return (a, i, b, j) -> {
        int sign = byValue.compare(a, i, b, j);
        return sign != 0 ? sign : byText.compare(a, i, b, j);
      };
    }
    if (type.kind() == Kind.ENUM) {
      List<ByteSlice> symbols = EnumSymbols.of(type.schema()).stream().map(ByteSlice::of).toList();
      return (a, i, b, j) ->
          symbols.get((int) a.longs[i]).compareWith(symbols.get((int) b.longs[j]));
    }
    return switch (type.family()) {
      case NULL, TEXT, BYTES -> ofBytes();
      case FLOATING -> {
        boolean single = type.kind() == Kind.FLOAT;
        yield (a, i, b, j) ->
            Double.compare(
                NumberCasts.floating(a, i, single) + 0.0, NumberCasts.floating(b, j, single) + 0.0);
      }
      case NESTED -> throw new Mistake("Values of type " + type + " cannot be compared.");
      default -> {
        Exacts numbers = new Exacts(type);
        yield (a, i, b, j) -> numbers.compare(a, i, numbers, b, j);
      }
    };
  }

  /** UTF-8 has the order of its code points. */
  private static Order ofBytes() {
    return (a, i, b, j) ->
        Arrays.compareUnsigned(a.bytes, a.starts[i], a.ends[i], b.bytes, b.starts[j], b.ends[j]);
  }

  /** Numbers and times in untyped text go by their values. */
  static Order untyped(ValueType left, ValueType right) {
    MixedOrder first = new MixedOrder(left.valueFormat(), true);
    MixedOrder second = new MixedOrder(right.valueFormat(), true);
    ByteBuilder keys = new ByteBuilder();
    ByteSlice text = new ByteSlice();
    return (a, i, b, j) -> {
      keys.clear();
      first.add(a.get(i, text), keys);
      int middle = keys.length();
      second.add(b.get(j, text), keys);
      return Arrays.compareUnsigned(keys.array(), 0, middle, keys.array(), middle, keys.length());
    };
  }
}
