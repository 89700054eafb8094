package io.github.avrojoin.storage.format.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Resolution;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Parser;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.ValueFormat;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;

/** Makes what turns JSON values of each type into Avro's encoding. */
final class Encoders {
  /** Appends the value whose first token is the parser's current one. */
  @FunctionalInterface
  interface Encoder {
    void encode(JsonParser parser, ByteBuilder out) throws IOException;
  }

  private final ValueFormat valueFormat;
  private final IdentityHashMap<Schema, Encoder> records = new IdentityHashMap<>();
  private final ByteBuilder utf8 = new ByteBuilder();
  private final ByteSlice text = new ByteSlice();

  /** How many unions are trying their branches. A record then fits only if it has every key. */
  private int trials;

  Encoders(ValueFormat valueFormat) {
    this.valueFormat = valueFormat;
  }

  Encoder of(Schema type) {
    return switch (type.getType()) {
      case UNION -> union(type);
      case RECORD -> records.containsKey(type) ? records.get(type) : new RecordEncoder(type);
      case ARRAY -> items(type, JsonToken.START_ARRAY, of(type.getElementType()));
      case MAP -> {
        Encoder value = of(type.getValueType());
        yield items(
            type,
            JsonToken.START_OBJECT,
            (parser, out) -> {
              textOf(parser).copySizedTo(out);
              parser.nextToken();
              value.encode(parser, out);
            });
      }
      case NULL -> (parser, out) -> require(parser, JsonToken.VALUE_NULL, type);
      default -> scalar(type);
    };
  }

  private Encoder scalar(Schema type) {
    Parser values = Parsers.of(type, valueFormat);
    return (parser, out) -> {
      if (parser.currentToken() == JsonToken.VALUE_NULL) {
        throw bad(
            parser, "null", Message.plain("is not allowed by the type " + Types.describe(type)));
      }
      ByteSlice value = textOf(parser);
      try {
        values.parse(value, out);
      } catch (BadValueException e) {
        throw bad(parser, Display.quote(value.toString()), e.predicate());
      }
    };
  }

  private Encoder items(Schema type, JsonToken opening, Encoder item) {
    return (parser, out) -> {
      require(parser, opening, type);
      int start = out.startItems();
      int count = 0;
      for (; !parser.nextToken().isStructEnd(); count++) {
        item.encode(parser, out);
      }
      out.endItems(start, count);
    };
  }

  private Encoder union(Schema type) {
    List<Schema> branches = type.getTypes();
    List<Encoder> encoders = branches.stream().map(this::of).toList();
    int nullBranch = branches.stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
    int only = Types.valueBranches(type).size() == 1 ? branches.indexOf(Types.valueType(type)) : -1;
    return (parser, out) -> {
      JsonToken token = parser.currentToken();
      if (token == JsonToken.VALUE_NULL && nullBranch >= 0) {
        out.addLong(nullBranch);
      } else if (only >= 0) {
        out.addLong(only);
        encoders.get(only).encode(parser, out);
      } else {
        String json = jsonOf(parser);
        for (int branch = 0; branch < branches.size(); branch++) {
          if (suits(token, json, Kind.of(branches.get(branch)))
              && fits(json, branch, encoders.get(branch), out)) {
            return;
          }
        }
        throw bad(
            parser, Display.quote(json), Message.plain("is not of type " + Types.describe(type)));
      }
    };
  }

  private static boolean suits(JsonToken token, String json, Kind kind) {
    return switch (kind) {
      case BOOLEAN -> token.isBoolean();
      case RECORD, MAP, ARRAY -> token.isStructStart();
      case FLOAT, DOUBLE -> token.isNumeric() || json.matches("\"(NaN|-?Infinity)\"");
      case INT, LONG -> token == JsonToken.VALUE_NUMBER_INT;
      default -> kind.isNumber() ? token.isNumeric() : token == JsonToken.VALUE_STRING;
    };
  }

  private boolean fits(String json, int branch, Encoder encoder, ByteBuilder out)
      throws IOException {
    int start = out.length();
    trials++;
    try (JsonParser again = JsonRows.FACTORY.createParser(json)) {
      again.nextToken();
      out.addLong(branch);
      encoder.encode(again, out);
      return true;
    } catch (BadValueException e) {
      out.setLength(start);
      return false;
    } finally {
      trials--;
    }
  }

  private void require(JsonParser parser, JsonToken token, Schema type) throws IOException {
    if (parser.currentToken() != token) {
      throw bad(
          parser,
          Display.quote(jsonOf(parser)),
          Message.plain("is not of type " + Types.describe(type)));
    }
  }

  private static BadValueException bad(JsonParser parser, String value, Message predicate) {
    String path = parser.getParsingContext().pathAsPointer().toString();
    return new BadValueException(
        Message.of(
            "{}{} {}.",
            path.isEmpty()
                ? ""
                : "key " + Display.quote(path.substring(1).replace('/', '.')) + ": ",
            value,
            predicate));
  }

  /** A string's or a key's own text, and the JSON of any other value. */
  private ByteSlice textOf(JsonParser parser) throws IOException {
    utf8.clear();
    if (parser.currentToken().isStructStart()) {
      utf8.addText(jsonOf(parser));
    } else if (!addAscii(
        parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength())) {
      String value = parser.getText();
      if (value.codePoints().anyMatch(code -> Character.getType(code) == Character.SURROGATE)) {
        throw bad(parser, "a string", Message.plain("has half of a surrogate pair"));
      }
      utf8.addText(value);
    }
    text.set(utf8.array(), 0, utf8.length());
    return text;
  }

  private boolean addAscii(char[] chars, int from, int size) {
    byte[] bytes = utf8.reserve(size);
    int all = 0;
    for (int i = 0; i < size; i++) {
      all |= chars[from + i];
      bytes[i] = (byte) chars[from + i];
    }
    utf8.setLength(all < 0x80 ? size : 0);
    return all < 0x80;
  }

  private static String jsonOf(JsonParser parser) throws IOException {
    StringWriter json = new StringWriter();
    try (JsonGenerator generator = JsonRows.FACTORY.createGenerator(json)) {
      int depth = 0;
      do {
        JsonToken token = parser.currentToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        // Jackson's own copy would take a number through a double.
        if (token.isNumeric()) {
          generator.writeNumber(parser.getText());
        } else {
          generator.copyCurrentEvent(parser);
        }
      } while (depth > 0 && parser.nextToken() != null);
    }
    return json.toString();
  }

  /** Encodes the fields as they come, and sorts them afterwards if they came out of order. */
  private final class RecordEncoder implements Encoder {
    private final Schema type;
    private final List<Column> columns;
    private final Map<String, Integer> positions = new HashMap<>();
    private final Map<String, String> inAnyCase;
    private final Encoder[] fields;
    private final List<Optional<byte[]>> defaults = new ArrayList<>();

    RecordEncoder(Schema type) {
      this.type = type;
      records.put(type, this);
      columns = Column.of(type);
      inAnyCase = Shape.withoutTwins(Column.names(columns));
      fields = columns.stream().map(column -> of(column.type())).toArray(Encoder[]::new);
      columns.forEach(column -> positions.put(column.name(), column.field().pos()));
      for (Schema.Field field : type.getFields()) {
        field.aliases().forEach(alias -> positions.putIfAbsent(alias, field.pos()));
        defaults.add(
            Optional.of(field)
                .filter(any -> field.hasDefaultValue() || field.schema().isNullable())
                .map(Resolution::encodedDefault));
      }
    }

    @Override
    public void encode(JsonParser parser, ByteBuilder out) throws IOException {
      require(parser, JsonToken.START_OBJECT, type);
      int start = out.length();
      // Each field's start and end, counted from 1 so that 0 means absent.
      int[] bounds = new int[2 * fields.length];
      int expected = 0;
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        Integer field = positions.get(key);
        if (field == null && trials == 0) {
          field = positions.get(inAnyCase.get(key));
        }
        if (field == null ? trials > 0 : bounds[2 * field] > 0) {
          throw bad(parser, "it", Message.plain("comes twice in one object"));
        } else if (field == null) {
          parser.skipChildren();
          continue;
        }
        expected = field == expected ? expected + 1 : -1;
        bounds[2 * field] = out.length() - start + 1;
        fields[field].encode(parser, out);
        bounds[2 * field + 1] = out.length() - start + 1;
      }
      if (expected == fields.length) {
        return;
      }
      byte[] found = Arrays.copyOfRange(out.array(), start, out.length());
      out.setLength(start);
      for (int field = 0; field < fields.length; field++) {
        if (bounds[2 * field] > 0) {
          out.add(found, bounds[2 * field] - 1, bounds[2 * field + 1] - 1);
        } else if (defaults.get(field).isPresent()) {
          out.add(defaults.get(field).get());
        } else {
          throw bad(
              parser,
              Display.quote(columns.get(field).name()),
              Message.plain("is missing, and has no default"));
        }
      }
    }
  }
}
