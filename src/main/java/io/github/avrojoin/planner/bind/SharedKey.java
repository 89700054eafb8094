package io.github.avrojoin.planner.bind;

import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Encodings;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * The type of a key that appears once but may come from either side: the narrowest that holds both.
 */
final class SharedKey {
  private static final int INT_DIGITS = 10;
  private static final int LONG_DIGITS = 19;

  private SharedKey() {}

  static Column of(Column left, Column right) {
    Schema a = Types.valueType(left.type());
    Schema b = Types.valueType(right.type());
    Column column = left;
    if (!holds(a, b)) {
      List<Schema> branches =
          Stream.of(a, b).flatMap(type -> Types.valueBranches(type).stream()).toList();
      column =
          left.retyped(holds(b, a) ? b : branches.stream().reduce(SharedKey::wider).orElseThrow());
    }
    return left.type().isNullable() || right.type().isNullable() ? column.nullable() : column;
  }

  private static boolean holds(Schema type, Schema other) {
    boolean fewerDigits =
        Kind.of(type) == Kind.DECIMAL
            && Kind.of(other) == Kind.DECIMAL
            && Types.precision(type) < Types.precision(other);
    return Kind.of(other) == Kind.NULL
        || (!fewerDigits && Encodings.prefix(other, type).isPresent());
  }

  private static Schema wider(Schema a, Schema b) {
    KeyDomain domain =
        KeyDomain.of(a)
            .filter(own -> KeyDomain.of(b).equals(Optional.of(own)))
            .orElse(KeyDomain.TEXT);
    return switch (domain) {
      case TEXT -> Types.STRING;
      case BYTES -> Types.named("bytes");
      case FLOATING -> Types.named("double");
      case BOOLEAN, DATE -> a;
      case TIME, TIMESTAMP, LOCAL_TIMESTAMP ->
          Types.secondDigits(a) >= Types.secondDigits(b) ? a : b;
      case NUMBER -> {
        if (Kind.of(a) == Kind.BIG_DECIMAL || Kind.of(b) == Kind.BIG_DECIMAL) {
          yield Kind.of(a) == Kind.BIG_DECIMAL ? a : b;
        }
        int scale = Math.max(scale(a), scale(b));
        boolean whole = Kind.of(a) != Kind.DECIMAL && Kind.of(b) != Kind.DECIMAL;
        yield whole
            ? Types.named("long")
            : Types.decimal(Math.max(wholeDigits(a), wholeDigits(b)) + scale, scale);
      }
    };
  }

  private static int scale(Schema number) {
    return Kind.of(number) == Kind.DECIMAL ? Types.scale(number) : 0;
  }

  private static int wholeDigits(Schema number) {
    return Kind.of(number) == Kind.DECIMAL
        ? Types.precision(number) - Types.scale(number)
        : Kind.of(number) == Kind.INT ? INT_DIGITS : LONG_DIGITS;
  }
}
