package io.github.avrojoin.data.row;

import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;

/**
 * A schema, compiled for stepping over its encoded values. It checks every length and index on the
 * way.
 */
public final class FieldSkipper {
  private static final int VARINT = 0;
  private static final int SIZED = 1;
  private static final int FIXED = 2;
  private static final int UNION = 3;
  private static final int ENUM = 4;
  private static final int RECORD = 5;
  private static final int ARRAY = 6;
  private static final int MAP = 7;

  private final int code;
  private final int size;
  private FieldSkipper[] parts = {};

  private FieldSkipper(int code, int size) {
    this.code = code;
    this.size = size;
  }

  public static FieldSkipper of(Schema type) {
    return of(type, new IdentityHashMap<>());
  }

  public static FieldSkipper[] ofFields(Schema record) {
    return of(record).parts;
  }

  private static FieldSkipper of(Schema type, IdentityHashMap<Schema, FieldSkipper> known) {
    FieldSkipper skipper = known.get(type);
    if (skipper != null) {
      return skipper;
    }
    skipper =
        switch (type.getType()) {
          case INT, LONG -> new FieldSkipper(VARINT, 0);
          case STRING, BYTES -> new FieldSkipper(SIZED, 0);
          case NULL -> new FieldSkipper(FIXED, 0);
          case BOOLEAN -> new FieldSkipper(FIXED, 1);
          case FLOAT -> new FieldSkipper(FIXED, 4);
          case DOUBLE -> new FieldSkipper(FIXED, 8);
          case FIXED -> new FieldSkipper(FIXED, type.getFixedSize());
          case ENUM -> new FieldSkipper(ENUM, type.getEnumSymbols().size());
          case UNION -> new FieldSkipper(UNION, 0);
          case RECORD -> new FieldSkipper(RECORD, 0);
          case ARRAY -> new FieldSkipper(ARRAY, 0);
          case MAP -> new FieldSkipper(MAP, 0);
        };
    known.put(type, skipper);
    List<Schema> parts =
        switch (type.getType()) {
          case UNION -> type.getTypes();
          case RECORD -> type.getFields().stream().map(Schema.Field::schema).toList();
          case ARRAY -> List.of(type.getElementType());
          case MAP -> List.of(Types.STRING, type.getValueType());
          default -> List.of();
        };
    skipper.parts = parts.stream().map(part -> of(part, known)).toArray(FieldSkipper[]::new);
    return skipper;
  }

  /** The position after the value that starts at {@code at}. */
  public int skip(byte[] bytes, int at, int depth) {
    FieldSkipper value = this;
    if (code == UNION) {
      int index = bytes[at];
      if ((index & 0x81) != 0) {
        return skipUncommon(bytes, at, depth);
      }
      value = parts[index >> 1];
      at++;
    }
    if (value.code == VARINT) {
      long ends =
          at <= bytes.length - Long.BYTES ? ~PackedBytes.get(bytes, at) & PackedBytes.HIGH_BITS : 0;
      if (ends != 0) {
        return at + ((Long.numberOfTrailingZeros(ends) + 1) >>> 3);
      }
      while (bytes[at++] < 0) {}
      return at;
    }
    // A length below 64 is one even byte. This covers most strings, and keeps the method small
    // enough to inline.
    if (value.code == SIZED && (bytes[at] & 0x81) == 0) {
      return at + 1 + (bytes[at] >> 1);
    }
    return value.code == FIXED ? at + value.size : value.skipUncommon(bytes, at, depth);
  }

  private int skipUncommon(byte[] bytes, int at, int depth) {
    if (depth > Limits.NESTING) {
      throw new MalformedRowException(
          "a value is nested deeper than the limit of " + Limits.NESTING + " levels");
    }
    if (code == RECORD) {
      return skipParts(bytes, at, depth);
    }
    ByteSlice in = new ByteSlice().set(bytes, at, bytes.length);
    long head = in.takeLong();
    return switch (code) {
      case SIZED -> in.from + within(head, in.length() + 1L);
      case UNION -> parts[within(head, parts.length)].skip(bytes, in.from, depth);
      case ENUM -> {
        within(head, size);
        yield in.from;
      }
      default -> skipBlocks(head, in, depth);
    };
  }

  private int skipBlocks(long firstCount, ByteSlice in, int depth) {
    for (long count = firstCount; count != 0; count = in.takeLong()) {
      if (count < 0) {
        in.takeLong();
      }
      for (int left = within(Math.abs(count), Integer.MAX_VALUE); left > 0; left--) {
        in.from = skipParts(in.array, in.from, depth);
      }
    }
    return in.from;
  }

  private int skipParts(byte[] bytes, int at, int depth) {
    for (FieldSkipper part : parts) {
      at = part.skip(bytes, at, depth + 1);
    }
    return at;
  }

  private static int within(long value, long bound) {
    if (value < 0 || value >= bound) {
      throw new MalformedRowException("a length or index of " + value + " is out of range");
    }
    return (int) value;
  }
}
