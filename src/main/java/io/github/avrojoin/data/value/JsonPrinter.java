package io.github.avrojoin.data.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.avro.Schema;

/** Prints a value as plain JSON: a union is just its value, and a field has its source name. */
public final class JsonPrinter implements Printer {
  private static final JsonFactory FACTORY = new JsonFactory().setRootValueSeparator(null);

  private interface Node {
    void write(ByteSlice in) throws IOException;
  }

  private final ByteBuilder json = new ByteBuilder();
  private final ByteBuilder scalar = new ByteBuilder();
  private final ByteSlice key = new ByteSlice();
  private final JsonGenerator generator;
  private final Node root;

  public JsonPrinter(Schema type) {
    try {
      generator = FACTORY.createGenerator(json.asStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    root = compile(type, new IdentityHashMap<>());
  }

  @Override
  public void print(ByteSlice in, ByteBuilder out) {
    json.clear();
    try {
      root.write(in);
      generator.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.add(json);
  }

  private Node compile(Schema type, IdentityHashMap<Schema, Node> records) {
    return switch (type.getType()) {
      case NULL -> in -> generator.writeNull();
      case UNION -> {
        List<Node> branches =
            type.getTypes().stream().map(branch -> compile(branch, records)).toList();
        yield in -> branches.get(in.takeInt()).write(in);
      }
      case ARRAY -> {
        Node item = compile(type.getElementType(), records);
        yield in -> {
          generator.writeStartArray();
          writeItems(in, item);
          generator.writeEndArray();
        };
      }
      case MAP -> {
        Node value = compile(type.getValueType(), records);
        Node entry =
            in -> {
              generator.writeFieldName(in.takeSized(key).toString());
              value.write(in);
            };
        yield in -> {
          generator.writeStartObject();
          writeItems(in, entry);
          generator.writeEndObject();
        };
      }
      case RECORD -> records.containsKey(type) ? records.get(type) : compileRecord(type, records);
      default -> compileScalar(type);
    };
  }

  private Node compileRecord(Schema type, IdentityHashMap<Schema, Node> records) {
    List<String> names = Column.names(Column.of(type));
    List<Node> fields = new ArrayList<>();
    Node node =
        in -> {
          generator.writeStartObject();
          for (int i = 0; i < fields.size(); i++) {
            generator.writeFieldName(names.get(i));
            fields.get(i).write(in);
          }
          generator.writeEndObject();
        };
    records.put(type, node);
    type.getFields().forEach(field -> fields.add(compile(field.schema(), records)));
    return node;
  }

  private Node compileScalar(Schema type) {
    Printer printer = Printers.of(type);
    Kind kind = Kind.of(type);
    return in -> {
      scalar.clear();
      printer.print(in, scalar);
      // JSON has no NaN and no Infinity, so those are strings.
      if (kind == Kind.BOOLEAN || (kind.isNumber() && scalar.array()[scalar.length() - 1] <= '9')) {
        generator.writeRawValue(scalar.toString());
      } else {
        generator.writeUTF8String(scalar.array(), 0, scalar.length());
      }
    };
  }

  private static void writeItems(ByteSlice in, Node item) throws IOException {
    for (long count = in.takeLong(); count != 0; count = in.takeLong()) {
      if (count < 0) {
        in.takeLong();
      }
      for (long left = Math.abs(count); left > 0; left--) {
        item.write(in);
      }
    }
  }
}
