package io.github.avrojoin.storage.lake;

import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Printers;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.UUID;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Values in the classes in which the libraries of both formats take them. */
final class JavaValues {
  private JavaValues() {}

  /**
   * Takes a value that is not nested off the front of its bytes. Dates and times are their numbers.
   */
  static @Nullable Object take(ByteSlice in, Schema type) {
    Schema value = type.isUnion() ? type.getTypes().get(in.takeInt()) : type;
    return switch (Kind.of(value)) {
      case NULL -> null;
      case BOOLEAN -> in.takeByte() != 0;
      case INT, DATE -> in.takeInt();
      case LONG, TIME, TIMESTAMP, LOCAL_TIMESTAMP -> in.takeLong();
      case FLOAT -> Float.intBitsToFloat((int) in.takeLittleEndian(Float.BYTES));
      case DOUBLE -> Double.longBitsToDouble(in.takeLittleEndian(Double.BYTES));
      case STRING -> in.takeSized(new ByteSlice()).toString();
      case DECIMAL ->
          new BigDecimal(in.takeSized(new ByteSlice()).asBigInteger(), Types.scale(value));
      case UUID_FIXED ->
          new UUID(
              Long.reverseBytes(in.takeLittleEndian(Long.BYTES)),
              Long.reverseBytes(in.takeLittleEndian(Long.BYTES)));
      default -> ByteBuffer.wrap(Printers.takeBytes(value, in, new ByteSlice()).toArray());
    };
  }

  /** The least or the greatest value of a range, if it is known. */
  static Optional<Object> of(ValueRange range, ValueRange.@Nullable Bound bound) {
    return Optional.ofNullable(
        bound == null || !range.mayHaveValues() ? null : take(bound.value().slice(), range.type()));
  }
}
