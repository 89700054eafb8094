package io.github.avrojoin.data.row;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Knows when a value of one type is already, byte for byte, a value of another. The names of types
 * play no part in that.
 */
public final class Encodings {
  private final IdentityHashMap<Schema, Schema> assumedSame = new IdentityHashMap<>();

  private Encodings() {}

  /**
   * What must stand before a value of one type to make it one of the other, if that is all it
   * takes.
   */
  public static Optional<byte[]> prefix(Schema from, Schema to) {
    ByteBuilder prefix = new ByteBuilder(10);
    if (from.isUnion() || !to.isUnion()) {
      return new Encodings().fits(from, to) ? Optional.of(prefix.toArray()) : Optional.empty();
    }
    int index = to.getTypes().indexOf(from);
    for (int i = 0; index < 0 && i < to.getTypes().size(); i++) {
      index = new Encodings().fits(from, to.getTypes().get(i)) ? i : -1;
    }
    prefix.addLong(index);
    return index < 0 ? Optional.empty() : Optional.of(prefix.toArray());
  }

  @SuppressWarnings(
      "ReferenceEquality") // A recursive type is the same object when it comes round again.
  private boolean fits(Schema from, Schema to) {
    if (Kind.of(from) == Kind.INT && Kind.of(to) == Kind.LONG) {
      return true;
    }
    if (from.getType() != to.getType() || Kind.of(from) != Kind.of(to)) {
      return false;
    }
    return switch (from.getType()) {
      case UNION ->
          from.getTypes().size() <= to.getTypes().size()
              && IntStream.range(0, from.getTypes().size())
                  .allMatch(i -> fits(from.getTypes().get(i), to.getTypes().get(i)));
      case ARRAY -> fits(from.getElementType(), to.getElementType());
      case MAP -> fits(from.getValueType(), to.getValueType());
      case ENUM -> Collections.indexOfSubList(to.getEnumSymbols(), from.getEnumSymbols()) == 0;
      case RECORD -> assumedSame.put(from, to) == to || sameFields(Column.of(from), Column.of(to));
      case FIXED -> from.getFixedSize() == to.getFixedSize() && sameMeaning(from, to);
      default -> sameMeaning(from, to);
    };
  }

  private boolean sameFields(List<Column> from, List<Column> to) {
    return Column.names(from).equals(Column.names(to))
        && IntStream.range(0, from.size())
            .allMatch(i -> fits(from.get(i).type(), to.get(i).type()));
  }

  private static boolean sameMeaning(Schema from, Schema to) {
    return Kind.of(from) == Kind.DECIMAL
        ? Types.scale(from) == Types.scale(to)
        : Types.describe(from).equals(Types.describe(to));
  }
}
