package io.github.avrojoin.format.parquet;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.Decimals;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.MalformedRowException;
import io.github.avrojoin.row.Recoder;
import io.github.avrojoin.value.Printer;
import io.github.avrojoin.value.Printers;
import java.math.BigInteger;
import org.apache.avro.Schema;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Makes what takes one value off an encoded row, and appends it as a plain value of Parquet. */
final class ValueEncoders {
  private ValueEncoders() {}

  static Recoder of(Schema type, SchemaElement stored) {
    int width = PlainValues.width(stored);
    ByteSlice content = new ByteSlice();
    return switch (Kind.of(type)) {
      case INT, LONG, DATE, TIME, TIMESTAMP, LOCAL_TIMESTAMP ->
          (in, out) -> out.addLittleEndian(in.takeLong(), width);
      case DECIMAL -> decimal(type, stored);
      case STRING, BYTES, UUID_TEXT -> (in, out) -> addSized(in.takeSized(content), out);
      case ENUM, BIG_DECIMAL -> {
        Printer printer = Printers.of(type);
        ByteBuilder text = new ByteBuilder();
        yield (in, out) -> {
          text.clear();
          printer.print(in, text);
          addSized(content.set(text), out);
        };
      }
      default ->
          width < 0
              ? (in, out) -> addSized(content, out)
              : (in, out) -> in.take(width, content).copyTo(out);
    };
  }

  private static void addSized(ByteSlice content, ByteBuilder out) {
    out.addLittleEndian(content.length(), Integer.BYTES);
    content.copyTo(out);
  }

  private static Recoder decimal(Schema type, SchemaElement stored) {
    int width = PlainValues.width(stored);
    int fixedSize = type.getType() == Schema.Type.FIXED ? type.getFixedSize() : -1;
    ByteSlice content = new ByteSlice();
    boolean wide = stored.getType() == Type.FIXED_LEN_BYTE_ARRAY;
    return (in, out) -> {
      in.take(fixedSize < 0 ? in.takeInt() : fixedSize, content);
      if (!wide && content.length() <= width) {
        out.addLittleEndian(content.asBigEndian(), width);
        return;
      }
      BigInteger value = content.asBigInteger();
      if (value.bitLength() >= Byte.SIZE * width) {
        throw new MalformedRowException(
            "a value of " + Display.quote(stored.getName()) + " has more digits than its type");
      }
      if (wide) {
        Decimals.add(value, width, out);
      } else {
        out.addLittleEndian(value.longValue(), width);
      }
    };
  }
}
