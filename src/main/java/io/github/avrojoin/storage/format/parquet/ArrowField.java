package io.github.avrojoin.storage.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Types;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * A field of an {@link ArrowSchema}.
 *
 * @param parameters the table of its type
 * @param dictionary the table of its encoding as categories; empty if it has none
 * @param metadata with a character for each byte, since it need not be text
 */
record ArrowField(
    String name,
    boolean nullable,
    int type,
    Map<Integer, Object> parameters,
    Map<Integer, Object> dictionary,
    List<ArrowField> children,
    Map<String, String> metadata)
    implements Serializable {
  private static final int NULL = 1;
  private static final int INT = 2;
  private static final int FLOATING = 3;
  private static final int BINARY = 4;
  private static final int UTF8 = 5;
  private static final int BOOL = 6;
  private static final int DECIMAL = 7;
  private static final int DATE = 8;
  private static final int TIME = 9;
  private static final int TIMESTAMP = 10;
  private static final int INTERVAL = 11;
  private static final int LIST = 12;
  private static final int STRUCT = 13;
  private static final int FIXED_BINARY = 15;
  private static final int FIXED_LIST = 16;
  private static final int MAP = 17;
  private static final int DURATION = 18;
  private static final List<String> TIME_UNITS = List.of("s", "ms", "us", "ns");

  /** {@code seen} keeps a damaged buffer from giving one field over and over. */
  static List<ArrowField> read(List<FlatBuffers.Table> fields, Set<Integer> seen, int depth) {
    List<ArrowField> read = new ArrayList<>();
    for (FlatBuffers.Table field : fields) {
      if (!seen.add(field.at()) || depth > Limits.NESTING) {
        throw new IllegalArgumentException("its fields are no tree");
      }
      int type = field.number(2, 1).orElseThrow().intValue();
      FlatBuffers.Table stored = field.table(3).orElseThrow();
      Map<Integer, Object> parameters =
          switch (type) {
            case INT -> numbers(stored, 4, 1);
            case DECIMAL -> numbers(stored, 4, 4, 4);
            case TIME -> numbers(stored, 2, 4);
            case FLOATING, DATE, TIMESTAMP, INTERVAL, DURATION -> numbers(stored, 2);
            case FIXED_BINARY, FIXED_LIST -> numbers(stored, 4);
            case MAP -> numbers(stored, 1);
            default -> numbers(stored);
          };
      if (type == TIMESTAMP) {
        stored.text(1).ifPresent(zone -> parameters.put(1, zone));
      }
      Map<Integer, Object> dictionary = new HashMap<>();
      field
          .table(4)
          .ifPresent(
              encoding -> {
                dictionary.put(0, encoding.number(0, 8).orElse(0L));
                encoding.table(1).ifPresent(index -> dictionary.put(1, numbers(index, 4, 1)));
                dictionary.put(2, encoding.number(2, 1).orElse(0L));
              });
      read.add(
          new ArrowField(
              decoded(field.text(0).orElse("")),
              field.number(1, 1).orElse(0L) != 0,
              type,
              parameters,
              dictionary,
              read(field.tables(5), seen, depth + 1),
              pairs(field.tables(6))));
    }
    return read;
  }

  private static Map<Integer, Object> numbers(FlatBuffers.Table table, int... sizes) {
    Map<Integer, Object> numbers = new HashMap<>();
    IntStream.range(0, sizes.length)
        .forEach(
            slot -> table.number(slot, sizes[slot]).ifPresent(number -> numbers.put(slot, number)));
    return numbers;
  }

  static Map<String, String> pairs(List<FlatBuffers.Table> tables) {
    Map<String, String> pairs = new LinkedHashMap<>();
    tables.forEach(pair -> pairs.put(pair.text(0).orElse(""), pair.text(1).orElse("")));
    return pairs;
  }

  static List<Map<Integer, String>> tables(Map<String, String> pairs) {
    return pairs.entrySet().stream()
        .map(pair -> Map.of(0, pair.getKey(), 1, pair.getValue()))
        .toList();
  }

  static String decoded(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }

  static String encoded(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  /** The field that Arrow makes of a column as {@link ParquetSchema} writes it. */
  static ArrowField of(String name, Schema column) {
    Schema type = Types.valueType(column);
    Kind kind = Kind.of(type);
    Map.Entry<Integer, List<Object>> arrow =
        switch (kind) {
          case NULL -> type(NULL);
          case BOOLEAN -> type(BOOL);
          case INT, LONG -> type(INT, kind == Kind.INT ? 32 : 64, 1);
          case FLOAT, DOUBLE -> type(FLOATING, kind == Kind.FLOAT ? 1 : 2);
          case STRING, ENUM, UUID_TEXT, BIG_DECIMAL -> type(UTF8);
          case BYTES -> type(BINARY);
          case FIXED, UUID_FIXED, DURATION ->
              type.getFixedSize() == 0 ? type(BINARY) : type(FIXED_BINARY, type.getFixedSize());
          case DECIMAL ->
              type(
                  DECIMAL,
                  Types.precision(type),
                  Types.scale(type),
                  Types.precision(type) <= 38 ? 128 : 256);
          case DATE -> type(DATE, 0);
          case TIME ->
              type(TIME, Types.secondDigits(type) / 3, type.getType() == Schema.Type.INT ? 32 : 64);
          case TIMESTAMP -> type(TIMESTAMP, Types.secondDigits(type) / 3, "UTC");
          case LOCAL_TIMESTAMP -> type(TIMESTAMP, Types.secondDigits(type) / 3);
          case RECORD, UNION -> type(STRUCT);
          case ARRAY -> type(LIST);
          case MAP -> type(MAP);
        };
    List<ArrowField> children =
        switch (kind) {
          case RECORD, UNION ->
              ParquetSchema.members(type).stream()
                  .map(member -> of(member.name(), member.type()))
                  .toList();
          case ARRAY -> List.of(of("element", type.getElementType()));
          case MAP ->
              List.of(
                  new ArrowField(
                      "key_value",
                      false,
                      STRUCT,
                      Map.of(),
                      Map.of(),
                      List.of(of("key", Types.STRING), of("value", type.getValueType())),
                      Map.of()));
          default -> List.of();
        };
    Map<Integer, Object> parameters = new HashMap<>();
    arrow.getValue().forEach(parameter -> parameters.put(parameters.size(), parameter));
    return new ArrowField(
        name, column.isNullable(), arrow.getKey(), parameters, Map.of(), children, Map.of());
  }

  private static Map.Entry<Integer, List<Object>> type(int code, Object... parameters) {
    return Map.entry(code, List.of(parameters));
  }

  ArrowField as(Column column) {
    return new ArrowField(
        column.name(),
        column.type().isNullable(),
        type,
        parameters,
        dictionary,
        children,
        metadata);
  }

  Map<Integer, Object> table() {
    Map<Integer, Object> table =
        new HashMap<>(
            Map.of(
                0,
                encoded(name),
                1,
                nullable ? 1 : 0,
                2,
                type,
                3,
                parameters,
                5,
                children.stream().map(ArrowField::table).toList()));
    if (!dictionary.isEmpty()) {
      table.put(4, dictionary);
    }
    if (!metadata.isEmpty()) {
      table.put(6, tables(metadata));
    }
    return table;
  }

  private Stream<ArrowField> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(ArrowField::all));
  }

  /** What its numbers count, where Parquet has them as plain ones; else empty. */
  String unit() {
    return all()
        .map(
            field ->
                field.type == DURATION
                    ? "duration["
                        + TIME_UNITS.get(
                            ((Number) field.parameters.getOrDefault(0, 1)).intValue() & 3)
                        + "]"
                    : "pandas.period".equals(field.metadata.get("ARROW:extension:name"))
                        ? "period "
                            + field
                                .metadata
                                .getOrDefault("ARROW:extension:metadata", "")
                                .replace(" ", "")
                        : "")
        .filter(unit -> !unit.isEmpty())
        .collect(Collectors.joining(", "));
  }

  /** The order of such categories is that of the pages' dictionaries. */
  boolean hasOrderedCategories() {
    return all().anyMatch(field -> Long.valueOf(1).equals(field.dictionary.get(2)));
  }

  /** Whether its Parquet type says all that it does. */
  boolean isPlain() {
    return all()
        .allMatch(
            field ->
                field.type != DURATION
                    && field.type != FIXED_LIST
                    && field.dictionary.isEmpty()
                    && field.metadata.isEmpty()
                    && (field.type != TIMESTAMP
                        || field.parameters.getOrDefault(1, "UTC").equals("UTC")));
  }

  /** For each of its leaves, how many entries a row has there; 0 if that varies. */
  List<Long> entriesPerRow() {
    long each =
        type == FIXED_LIST
            ? ((Number) parameters.getOrDefault(0, 0)).longValue()
            : type == STRUCT ? 1 : 0;
    return children.isEmpty()
        ? List.of(1L)
        : children.stream()
            .flatMap(child -> child.entriesPerRow().stream())
            .map(entries -> each * entries)
            .toList();
  }

  /** With lists of any size, and without the extensions that rest on a fixed one. */
  ArrowField withoutFixedLists() {
    List<ArrowField> within = children.stream().map(ArrowField::withoutFixedLists).toList();
    return type == FIXED_LIST
        ? new ArrowField(name, nullable, LIST, Map.of(), dictionary, within, Map.of())
        : new ArrowField(name, nullable, type, parameters, dictionary, within, metadata);
  }

  /**
   * With room for more categories. Arrow cannot read a column that has more than its indexes can
   * count.
   */
  ArrowField withWideIndexes() {
    Map<Integer, Object> wide = new HashMap<>(dictionary);
    wide.computeIfPresent(
        1,
        (slot, index) ->
            index instanceof Map<?, ?> own && own.get(0) instanceof Long bits && bits < Integer.SIZE
                ? Map.of(0, (long) Integer.SIZE, 1, 1L)
                : index);
    return new ArrowField(
        name,
        nullable,
        type,
        parameters,
        wide,
        children.stream().map(ArrowField::withWideIndexes).toList(),
        metadata);
  }
}
