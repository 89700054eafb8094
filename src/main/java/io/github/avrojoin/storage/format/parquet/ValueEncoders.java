package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import org.apache.avro.Schema;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Makes what appends encoded values as plain values of Parquet. */
final class ValueEncoders {
  /** Each has its own loop, so that the call for one value can be inlined. */
  @FunctionalInterface
  interface Encoder {
    void addAll(ValueSpans values, ByteBuilder out);
  }

  private ValueEncoders() {}

  static Encoder of(Schema type, Nesting.Leaf leaf, ValueDecoders.Calendars calendars) {
    return ForeignEncoders.of(type, leaf, calendars)
        .map(ValueEncoders::each)
        .orElseGet(() -> of(type, leaf.type()));
  }

  private static Encoder each(Recoder value) {
    ByteSlice in = new ByteSlice();
    return (values, out) -> {
      for (int i = 0; i < values.count; i++) {
        value.recode(values.get(i, in), out);
      }
    };
  }

  private static Encoder of(Schema type, SchemaElement stored) {
    int width = PlainValues.width(stored);
    ByteSlice in = new ByteSlice();
    ByteSlice content = new ByteSlice();
    return switch (Kind.of(type)) {
      case INT, LONG, DATE, TIME, TIMESTAMP, LOCAL_TIMESTAMP ->
          (values, out) -> {
            for (int i = 0; i < values.count; i++) {
              out.addLittleEndian(values.get(i, in).takeLong(), width);
            }
          };
      case DECIMAL ->
          (values, out) -> {
            boolean sized = type.getType() != Schema.Type.FIXED;
            for (int i = 0; i < values.count; i++) {
              addDecimal(
                  sized ? values.get(i, in).takeSized(content) : values.get(i, in),
                  stored,
                  width,
                  out);
            }
          };
      case STRING, BYTES, UUID_TEXT ->
          (values, out) -> {
            for (int i = 0; i < values.count; i++) {
              addSized(values.get(i, in).takeSized(content), out);
            }
          };
      case ENUM, BIG_DECIMAL -> {
        Printer printer = Printers.of(type);
        ByteBuilder text = new ByteBuilder();
        yield (values, out) -> {
          for (int i = 0; i < values.count; i++) {
            text.clear();
            printer.print(values.get(i, in), text);
            addSized(content.set(text), out);
          }
        };
      }
      default ->
          (values, out) -> {
            for (int i = 0; i < values.count; i++) {
              if (width < 0) {
                addSized(values.get(i, in), out);
              } else {
                values.get(i, in).copyTo(out);
              }
            }
          };
    };
  }

  static void addSized(ByteSlice content, ByteBuilder out) {
    out.addLittleEndian(content.length(), Integer.BYTES);
    content.copyTo(out);
  }

  private static void addDecimal(
      ByteSlice digits, SchemaElement stored, int width, ByteBuilder out) {
    boolean wide = stored.getType() == Type.FIXED_LEN_BYTE_ARRAY;
    if (digits.length() > Math.min(width, Long.BYTES)
        && digits.asBigInteger().bitLength() >= Byte.SIZE * width) {
      throw new MalformedRowException(
          "a value of " + Display.quote(stored.getName()) + " has more digits than its type");
    }
    if (!wide) {
      out.addLittleEndian(digits.asBigEndian(), width);
    } else if (digits.length() <= Long.BYTES) {
      Decimals.add(digits.asBigEndian(), width, out);
    } else {
      Decimals.add(digits.asBigInteger(), width, out);
    }
  }
}
