package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.PackedBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;

/**
 * Brings a page's values from any encoding into the plain one, in which a boolean is a whole byte
 * here.
 */
final class PlainValues {
  private PlainValues() {}

  /** The size of each plain value, or -1 if each starts with its own. */
  static int width(SchemaElement type) {
    return switch (type.getType()) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> Long.BYTES + Integer.BYTES;
      case FIXED_LEN_BYTE_ARRAY -> type.getType_length();
      case BYTE_ARRAY -> -1;
    };
  }

  /** The values as a view of the page itself, or of {@code scratch}. */
  static ByteSlice of(
      SchemaElement type, Encoding encoding, ByteSlice page, int count, ByteBuilder scratch)
      throws IOException {
    if (count == 0 || (encoding == Encoding.PLAIN && type.getType() != Type.BOOLEAN)) {
      return page;
    }
    PrimitiveTypeName physical =
        type.getType() == Type.BYTE_ARRAY
            ? PrimitiveTypeName.BINARY
            : PrimitiveTypeName.valueOf(type.getType().name());
    ValuesReader values =
        org.apache.parquet.column.Encoding.valueOf(encoding.name())
            .getValuesReader(
                new ColumnDescriptor(
                    new String[] {type.getName()},
                    new PrimitiveType(
                        Repetition.REQUIRED, physical, type.getType_length(), type.getName()),
                    0,
                    0),
                ValuesType.VALUES);
    values.initFromPage(
        count,
        ByteBufferInputStream.wrap(ByteBuffer.wrap(page.array, page.from, page.length()).slice()));
    scratch.clear();
    for (int i = 0; i < count; i++) {
      switch (type.getType()) {
        case BOOLEAN -> scratch.add(values.readBoolean() ? 1 : 0);
        case INT32 -> scratch.addLittleEndian(values.readInteger(), Integer.BYTES);
        case INT64 -> scratch.addLittleEndian(values.readLong(), Long.BYTES);
        case FLOAT ->
            scratch.addLittleEndian(Float.floatToRawIntBits(values.readFloat()), Integer.BYTES);
        case DOUBLE ->
            scratch.addLittleEndian(Double.doubleToRawLongBits(values.readDouble()), Long.BYTES);
        default -> {
          byte[] bytes = values.readBytes().getBytesUnsafe();
          if (type.getType() == Type.BYTE_ARRAY) {
            scratch.addLittleEndian(bytes.length, Integer.BYTES);
          }
          scratch.add(bytes);
        }
      }
    }
    scratch.reserve(Long.BYTES);
    return scratch.slice();
  }

  /** Takes a number of four bytes off an array that has eight to spare. */
  static int takeInt(ByteSlice in) {
    int value = (int) PackedBytes.get(in.array, in.from);
    in.from += Integer.BYTES;
    return value;
  }

  static long takeLong(ByteSlice in) {
    long value = PackedBytes.get(in.array, in.from);
    in.from += Long.BYTES;
    return value;
  }

  /** Points {@code value} at the content of the next value of this {@link #width}. */
  static ByteSlice take(ByteSlice in, int width, ByteSlice value) {
    int size = width < 0 ? takeInt(in) : width;
    if (size < 0 || size > in.length()) {
      throw new MalformedRowException("a value runs past the end of its page");
    }
    return in.take(size, value);
  }
}
