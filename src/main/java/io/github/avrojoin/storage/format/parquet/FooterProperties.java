package io.github.avrojoin.storage.format.parquet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.Original;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.avro.Schema;

/**
 * Carries the metadata of footers over to a table's new version, and mends what pandas, GeoParquet,
 * Spark and Avro say there that is no longer true.
 */
final class FooterProperties {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String PANDAS = "pandas";
  private static final String GEO = "geo";
  private static final String SPARK = "org.apache.spark.sql.parquet.row.metadata";
  private static final List<String> AVRO = List.of("parquet.avro.schema", "avro.schema");

  private final Schema schema;
  private final boolean reshaped;
  private final Map<String, Map<String, String>> sources;
  private final Original original;

  /**
   * A mender for one output.
   *
   * @param reshaped whether its columns differ from those of any old file
   * @param sources for each column that keeps its type, the metadata of a file that has it so
   */
  FooterProperties(
      Schema schema,
      boolean reshaped,
      Map<String, Map<String, String>> sources,
      Original original) {
    this.schema = schema;
    this.reshaped = reshaped;
    this.sources = sources;
    this.original = original;
  }

  /** Metadata that is not JSON is nothing that its reader could use, and stays as it is. */
  private static JsonNode parse(Map<String, String> properties, String key) {
    try {
      return JSON.readTree(properties.getOrDefault(key, ""));
    } catch (JsonProcessingException e) {
      return JSON.missingNode();
    }
  }

  /** The text stays as it is unless the change makes a difference. */
  private static void edit(
      Map<String, String> properties, String key, Consumer<ObjectNode> change) {
    if (parse(properties, key) instanceof ObjectNode before) {
      ObjectNode after = before.deepCopy();
      change.accept(after);
      if (!after.equals(before)) {
        properties.put(key, after.toString());
      }
    }
  }

  /** Where files differ, the first one's value stands, as it does for a reader of their folder. */
  Map<String, String> merged(List<Map<String, String>> files) {
    Map<String, String> properties = new LinkedHashMap<>();
    files.forEach(file -> file.forEach(properties::putIfAbsent));
    properties.forEach(
        (key, value) -> {
          if (value.indexOf(0xFFFD) >= 0) {
            original
                .lost()
                .accept("the entry " + Display.quote(key) + " of its footer is not text");
          }
        });
    boolean hasRowLabels =
        files.stream()
            .flatMap(file -> ranges(parse(file, PANDAS)))
            .anyMatch(
                range ->
                    range.path("start").asLong() != 0
                        || range.path("step").asLong() != 1
                        || range.hasNonNull("name"));
    if (hasRowLabels) {
      original
          .lost()
          .accept(
              "pandas has stored its index as a range, which would label other rows. Save it with"
                  + " index=True");
    }
    edit(
        properties,
        PANDAS,
        pandas -> {
          if (hasRowLabels) {
            pandas.putArray("index_columns");
          }
          Set<String> retyped =
              Column.names(Column.of(schema)).stream()
                  .filter(name -> !sources.containsKey(name))
                  .collect(Collectors.toSet());
          if (pandas.get("columns") instanceof ArrayNode described) {
            for (int i = described.size() - 1; i >= 0; i--) {
              if (retyped.contains(described.get(i).path("field_name").asText())) {
                described.remove(i);
              }
            }
          }
        });
    boolean oneExtent =
        files.stream().map(file -> file.getOrDefault(GEO, "")).distinct().count() == 1;
    edit(
        properties,
        GEO,
        geo ->
            geo.path("columns")
                .properties()
                .forEach(
                    column -> {
                      if (column.getValue() instanceof ObjectNode facts) {
                        mendGeometry(column.getKey(), facts, oneExtent);
                      }
                    }));
    properties.computeIfPresent(
        Footer.AVRO_SCHEMA, (key, old) -> Records.portable(schema).toString());
    if (reshaped) {
      edit(properties, SPARK, this::listSparkFields);
      AVRO.stream()
          .filter(key -> properties.remove(key) != null)
          .forEach(
              key ->
                  original
                      .lost()
                      .accept("the Avro schema in its footer would not describe its columns"));
    }
    return properties;
  }

  private void mendGeometry(String name, ObjectNode facts, boolean oneExtent) {
    if (original.changes(name) || !oneExtent) {
      // An empty list of types says that any may occur.
      facts.remove(List.of("bbox", "orientation"));
      facts.putArray("geometry_types");
    }
    if (original.changes(name) && !original.changes(facts.at("/covering/bbox/xmin/0").asText())) {
      facts.remove("covering");
    }
  }

  /** Spark reads the columns that its own schema lists, and no others. */
  private void listSparkFields(ObjectNode struct) {
    IdentityHashMap<Map<String, String>, JsonNode> parsed = new IdentityHashMap<>();
    ArrayNode fields = struct.putArray("fields");
    for (Column column : Column.of(schema)) {
      ObjectNode field = sparkField(column);
      for (JsonNode old :
          parsed
              .computeIfAbsent(
                  sources.getOrDefault(column.name(), Map.of()), source -> parse(source, SPARK))
              .path("fields")) {
        if (old instanceof ObjectNode kept && kept.path("name").asText().equals(column.name())) {
          field = kept.put("nullable", column.type().isNullable());
        }
      }
      fields.add(field);
    }
  }

  private static ObjectNode sparkField(Column column) {
    ObjectNode field = JSON.createObjectNode().put("name", column.name());
    field.set("type", sparkType(Types.valueType(column.type())));
    field.put("nullable", column.type().isNullable()).putObject("metadata");
    return field;
  }

  private static JsonNode sparkType(Schema type) {
    ObjectNode nested = JSON.createObjectNode();
    return switch (Kind.of(type)) {
      case RECORD, UNION ->
          nested
              .put("type", "struct")
              .set(
                  "fields",
                  JSON.createArrayNode()
                      .addAll(
                          ParquetSchema.members(type).stream()
                              .map(FooterProperties::sparkField)
                              .toList()));
      case ARRAY ->
          nested
              .put("type", "array")
              .put("containsNull", type.getElementType().isNullable())
              .set("elementType", sparkType(Types.valueType(type.getElementType())));
      case MAP ->
          nested
              .put("type", "map")
              .put("keyType", "string")
              .put("valueContainsNull", type.getValueType().isNullable())
              .set("valueType", sparkType(Types.valueType(type.getValueType())));
      case NULL, INT -> nested.textNode("integer");
      case STRING, ENUM, UUID_TEXT, BIG_DECIMAL -> nested.textNode("string");
      case BYTES, FIXED, UUID_FIXED, DURATION -> nested.textNode("binary");
      case TIME -> nested.textNode(type.getType() == Schema.Type.INT ? "integer" : "long");
      case TIMESTAMP, LOCAL_TIMESTAMP ->
          nested.textNode(
              Types.secondDigits(type) == 9
                  ? "long"
                  : Kind.of(type) == Kind.TIMESTAMP ? "timestamp" : "timestamp_ntz");
      case BOOLEAN, LONG, FLOAT, DOUBLE, DATE, DECIMAL -> nested.textNode(Types.describe(type));
    };
  }

  private static Stream<ObjectNode> ranges(JsonNode pandas) {
    return StreamSupport.stream(pandas.path("index_columns").spliterator(), false)
        .filter(ObjectNode.class::isInstance)
        .map(ObjectNode.class::cast);
  }

  /** A copy for a file of so many rows. */
  static Map<String, String> withRows(Map<String, String> properties, long rows) {
    Map<String, String> own = new LinkedHashMap<>(properties);
    edit(
        own,
        PANDAS,
        pandas ->
            ranges(pandas)
                .filter(range -> range.path("stop").asLong() != rows)
                .forEach(range -> range.put("stop", rows)));
    return own;
  }

  /** Those of the geometry columns that are not in longitude and latitude, which is the default. */
  static Map<String, String> coordinateSystems(Map<String, String> properties) {
    Map<String, String> systems = new HashMap<>();
    parse(properties, GEO)
        .path("columns")
        .properties()
        .forEach(
            column -> {
              JsonNode crs = column.getValue().path("crs");
              String name =
                  crs.has("id")
                      ? crs.at("/id/authority").asText() + ":" + crs.at("/id/code").asText()
                      : crs.toString();
              if (!name.matches("|null|OGC:CRS84|EPSG:4326")) {
                systems.put(column.getKey(), name);
              }
            });
    return systems;
  }
}
