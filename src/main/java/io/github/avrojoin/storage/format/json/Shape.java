package io.github.avrojoin.storage.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** What has been seen at one place in the rows, and the type that holds it all. */
final class Shape {
  private static final int RECORD_KEYS = 200;
  private static final int DECIMAL_DIGITS = 38;
  private static final int DOUBLE_DIGITS = 17;
  private static final int DOUBLE_BITS = 53;

  private enum Seen {
    BOOLEAN,
    NUMBER,
    STRING,
    OBJECT,
    ARRAY
  }

  private final boolean isRow;
  private final Set<Seen> seen = EnumSet.noneOf(Seen.class);
  private final Map<String, Shape> fields = new LinkedHashMap<>();
  private @Nullable Shape mapValues;
  private @Nullable Shape items;
  private boolean beyondLong;
  private boolean beyondDouble;
  private long wholeDigits;
  private long scale;

  private Shape(boolean isRow) {
    this.isRow = isRow;
  }

  static Shape ofRows() {
    return new Shape(true);
  }

  void observe(JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case START_OBJECT -> {
        seen.add(Seen.OBJECT);
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
          parser.nextToken();
          field(key).observe(parser);
        }
      }
      case START_ARRAY -> {
        seen.add(Seen.ARRAY);
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items().observe(parser);
        }
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> observeNumber(parser);
      case VALUE_TRUE, VALUE_FALSE -> seen.add(Seen.BOOLEAN);
      case VALUE_STRING -> seen.add(Seen.STRING);
      default -> {}
    }
  }

  private void observeNumber(JsonParser parser) throws IOException {
    seen.add(Seen.NUMBER);
    boolean whole = parser.currentToken() == JsonToken.VALUE_NUMBER_INT;
    beyondLong |= !whole || parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER;
    try {
      BigDecimal value =
          new BigDecimal(
              parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength());
      wholeDigits = Math.max(wholeDigits, (long) value.precision() - value.scale());
      scale = Math.max(scale, value.scale());
      beyondDouble =
          beyondDouble
              || (whole
                  ? value.precision() > 15 && value.toBigInteger().abs().bitLength() > DOUBLE_BITS
                  : value.precision() > DOUBLE_DIGITS
                      && value.stripTrailingZeros().precision() > DOUBLE_DIGITS);
    } catch (NumberFormatException notFinite) {
      wholeDigits = Integer.MAX_VALUE;
    }
  }

  private Shape items() {
    if (items == null) {
      items = new Shape(false);
    }
    return items;
  }

  private Shape field(String key) {
    Shape known = mapValues != null ? mapValues : fields.get(key);
    if (known != null) {
      return known;
    }
    if (isRow && fields.size() == Limits.COLUMNS) {
      throw Problem.invalid(
          Message.of(
              "The rows have more keys than the limit of {} columns. Name those to read with"
                  + " --schema.",
              Display.number(Limits.COLUMNS)));
    }
    return !isRow && fields.size() == RECORD_KEYS
        ? becomeMap()
        : fields.computeIfAbsent(key, absent -> new Shape(false));
  }

  private Shape becomeMap() {
    if (mapValues == null) {
      mapValues = new Shape(false);
      fields.values().forEach(mapValues::absorb);
      fields.clear();
    }
    return mapValues;
  }

  /**
   * Takes in what was seen elsewhere. A key that differs from a known one only in letter case is
   * that key, unless either has both.
   */
  void absorb(Shape other) {
    addValues(other);
    Map<String, String> known = withoutTwins(fields.keySet());
    Map<String, String> others = withoutTwins(other.fields.keySet());
    other.fields.forEach(
        (key, shape) ->
            field(others.containsKey(key) ? known.getOrDefault(key, key) : key).absorb(shape));
    if (other.mapValues != null) {
      becomeMap().absorb(other.mapValues);
    }
    if (other.items != null) {
      items().absorb(other.items);
    }
  }

  /** Whether values of several kinds have been seen in one place, here or within. */
  boolean isMixed() {
    return seen.size() > 1
        || Stream.concat(
                fields.values().stream(), Stream.of(mapValues, items).filter(Objects::nonNull))
            .anyMatch(Shape::isMixed);
  }

  Schema record(String name) {
    List<Column> columns = new ArrayList<>();
    fields.forEach(
        (key, shape) ->
            columns.add(Column.of(key, shape.type("avrojoin." + Names.legal(key) + "_record"))));
    return Records.of(name, columns);
  }

  /** A type that was found here, made to take the values of {@code incoming} too, as JSON would. */
  Schema widened(Schema found, Schema incoming) {
    Schema own = Types.valueType(found);
    Schema other = Types.valueType(incoming);
    if (seen.isEmpty()) {
      return Kind.of(other) == Kind.NULL ? found : Types.nullable(other);
    }
    Kind kind = Kind.of(own);
    if (kind == Kind.DECIMAL
        || (kind == Kind.LONG && Kind.of(other) != Kind.LONG && Kind.of(other) != Kind.INT)) {
      return Types.nullable(Types.named("big-decimal"));
    }
    if (kind == Kind.ARRAY && Kind.of(other) == kind) {
      return Types.nullable(
          Schema.createArray(items().widened(own.getElementType(), other.getElementType())));
    }
    if (kind == Kind.RECORD && Kind.of(other) == kind) {
      return Types.nullable(
          widened(
              own,
              Column.of(other).stream()
                  .collect(
                      Collectors.toMap(Column::name, Column::type, (first, second) -> first))));
    }
    return found;
  }

  /** The same for a record, with the types that some of its fields are to take. */
  Schema widened(Schema record, Map<String, Schema> incoming) {
    List<Column> columns = new ArrayList<>();
    for (Column column : Column.of(record)) {
      Shape field = fields.get(column.name());
      Schema other = incoming.get(column.name());
      columns.add(
          field == null || other == null
              ? column
              : column.retyped(field.widened(column.type(), other)));
    }
    return Records.like(record, columns);
  }

  private Schema type(String name) {
    return Types.nullable(
        switch (seen.size() == 1 ? seen.iterator().next() : Seen.STRING) {
          case STRING -> Types.STRING;
          case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
          case NUMBER ->
              !beyondLong
                  ? Schema.create(Schema.Type.LONG)
                  : wholeDigits + scale <= DECIMAL_DIGITS
                      ? Types.decimal((int) Math.max(1, wholeDigits + scale), (int) scale)
                      : Types.named(beyondDouble ? "big-decimal" : "double");
          case ARRAY -> Schema.createArray(items().type(name));
          // Parquet has no record without fields.
          case OBJECT -> fields.isEmpty() ? Schema.createMap(becomeMap().type(name)) : record(name);
        });
  }

  /** Finds a name in any letter case, unless several differ only in that. */
  static Map<String, String> withoutTwins(Collection<String> names) {
    Map<String, String> alone = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    List<String> twins = new ArrayList<>();
    for (String name : names) {
      if (alone.put(name, name) != null) {
        twins.add(name);
      }
    }
    twins.forEach(alone::remove);
    return alone;
  }

  private void addValues(Shape other) {
    seen.addAll(other.seen);
    beyondLong |= other.beyondLong;
    beyondDouble |= other.beyondDouble;
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
  }

  /**
   * Whether {@link #append} gives what observing the other's rows would. What a map holds depends
   * on the row at which it became one.
   */
  boolean canAppend(Shape later) {
    if (mapValues != null || later.mapValues != null) {
      return false;
    }
    int keys = fields.size();
    for (Map.Entry<String, Shape> field : later.fields.entrySet()) {
      Shape own = fields.get(field.getKey());
      keys += own == null ? 1 : 0;
      if (!(own == null ? new Shape(false) : own).canAppend(field.getValue())) {
        return false;
      }
    }
    return keys <= (isRow ? Limits.COLUMNS : RECORD_KEYS)
        && (later.items == null
            || (items == null ? new Shape(false) : items).canAppend(later.items));
  }

  /** Takes in what later rows of the same file hold. */
  void append(Shape later) {
    addValues(later);
    later.fields.forEach((key, shape) -> field(key).append(shape));
    if (later.items != null) {
      items().append(later.items);
    }
  }
}
