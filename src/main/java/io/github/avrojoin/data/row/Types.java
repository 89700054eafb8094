package io.github.avrojoin.data.row;

import static java.util.stream.Collectors.joining;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** Questions about Avro types, and small changes to them. */
public final class Types {
  public static final Schema NULL = Schema.create(Schema.Type.NULL);
  public static final Schema STRING = Schema.create(Schema.Type.STRING);

  private static final Pattern DECIMAL =
      Pattern.compile("(?:decimal|numeric)\\((\\d{1,4})(?:,(\\d{1,4}))?\\)");

  private Types() {}

  public static List<Schema> branches(Schema type) {
    return type.isUnion() ? type.getTypes() : List.of(type);
  }

  /** The types directly within a type. */
  public static List<Schema> parts(Schema type) {
    return switch (type.getType()) {
      case UNION -> type.getTypes();
      case RECORD -> type.getFields().stream().map(Schema.Field::schema).toList();
      case ARRAY -> List.of(type.getElementType());
      case MAP -> List.of(type.getValueType());
      default -> List.of();
    };
  }

  /** Whether a schema, as it is written out, has more levels than {@link Limits#NESTING}. */
  public static boolean isTooDeep(Schema schema) {
    Set<Schema> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Map.Entry<Schema, Integer>> waiting = new ArrayDeque<>(List.of(Map.entry(schema, 0)));
    while (!waiting.isEmpty()) {
      Map.Entry<Schema, Integer> next = waiting.pop();
      if (next.getValue() > Limits.NESTING) {
        return true;
      }
      List<Schema> parts = seen.add(next.getKey()) ? parts(next.getKey()) : List.of();
      for (int i = parts.size() - 1; i >= 0; i--) {
        waiting.push(Map.entry(parts.get(i), next.getValue() + 1));
      }
    }
    return false;
  }

  /** The branches of a type other than null. */
  public static List<Schema> valueBranches(Schema type) {
    return branches(type).stream().filter(branch -> branch.getType() != Schema.Type.NULL).toList();
  }

  /** The type without its null branch. */
  public static Schema valueType(Schema type) {
    if (!type.isUnion()) {
      return type;
    }
    List<Schema> branches = type.getTypes();
    if (branches.size() == 2 && branches.get(0).getType() == Schema.Type.NULL) {
      return branches.get(1);
    }
    List<Schema> values = valueBranches(type);
    return values.isEmpty()
        ? NULL
        : values.size() == 1 ? values.get(0) : Schema.createUnion(values);
  }

  /** The encoding of null in a type that has it. */
  public static byte[] encodedNull(Schema type) {
    ByteBuilder encoded = new ByteBuilder(10);
    if (type.isUnion()) {
      encoded.addLong(type.getIndexNamed("null"));
    }
    return encoded.toArray();
  }

  /**
   * The type with a null branch. One that is added to a union comes last, so that no index moves.
   */
  public static Schema nullable(Schema type) {
    if (type.isNullable()) {
      return type;
    }
    return type.isUnion() ? nullLast(type) : Schema.createUnion(NULL, type);
  }

  static Schema nullLast(Schema type) {
    List<Schema> branches = new ArrayList<>(branches(type));
    branches.add(NULL);
    return Schema.createUnion(branches);
  }

  public static int scale(Schema decimal) {
    return ((LogicalTypes.Decimal) decimal.getLogicalType()).getScale();
  }

  public static int precision(Schema decimal) {
    return ((LogicalTypes.Decimal) decimal.getLogicalType()).getPrecision();
  }

  public static Schema decimal(int precision, int scale) {
    return LogicalTypes.decimal(precision, scale).addToSchema(Schema.create(Schema.Type.BYTES));
  }

  /** How many digits of a second a time or timestamp holds: 3, 6 or 9. */
  public static int secondDigits(Schema time) {
    String name = time.getLogicalType().getName();
    return name.endsWith("millis") ? 3 : name.endsWith("micros") ? 6 : 9;
  }

  /** The type as users name it, without its null branch. */
  public static String describe(Schema type) {
    Schema value = valueType(type);
    return switch (Kind.of(value)) {
      case DECIMAL -> "decimal(" + precision(value) + "," + scale(value) + ")";
      case UNION -> value.getTypes().stream().map(Types::describe).collect(joining(" or "));
      case ARRAY -> "array<" + describe(value.getElementType()) + ">";
      case MAP -> "map<" + describe(value.getValueType()) + ">";
      case FIXED -> "fixed(" + value.getFixedSize() + ")";
      case RECORD, ENUM -> value.getType().getName() + " " + value.getName();
      default ->
          value.getLogicalType() == null ? value.getName() : value.getLogicalType().getName();
    };
  }

  /** The type of a name such as {@code long} or {@code decimal(12,2)}. */
  public static Schema named(String typed) {
    String name = typed.toLowerCase(Locale.ROOT).replace(" ", "");
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      try {
        return decimal(
            Integer.parseInt(decimal.group(1)),
            decimal.group(2) == null ? 0 : Integer.parseInt(decimal.group(2)));
      } catch (IllegalArgumentException e) {
        throw Problem.invalid("There is no type " + typed + ": " + e.getMessage() + ".").because(e);
      }
    }
    return switch (name) {
      case "string", "boolean", "int", "long", "float", "double", "bytes" ->
          Schema.create(Schema.Type.valueOf(name.toUpperCase(Locale.ROOT)));
      case "time", "timestamp", "local-timestamp" -> named(name + "-micros");
      case "date", "time-millis" -> logical(Schema.Type.INT, name);
      case "uuid" -> logical(Schema.Type.STRING, name);
      case "big-decimal" -> logical(Schema.Type.BYTES, name);
      case "time-micros",
          "timestamp-millis",
          "timestamp-micros",
          "timestamp-nanos",
          "local-timestamp-millis",
          "local-timestamp-micros",
          "local-timestamp-nanos" ->
          logical(Schema.Type.LONG, name);
      default ->
          throw Problem.invalid(
              Message.of(
                  "There is no type {}. --types knows string, boolean, int, long, float, double,"
                      + " decimal(P,S), bytes, uuid, date, time, timestamp and local-timestamp; the"
                      + " last three may end in -millis or -micros.",
                  Display.quote(typed)));
    };
  }

  private static Schema logical(Schema.Type type, String name) {
    Schema schema = Schema.create(type);
    schema.addProp(LogicalType.LOGICAL_TYPE_PROP, name);
    return LogicalTypes.fromSchema(schema).addToSchema(schema);
  }
}
