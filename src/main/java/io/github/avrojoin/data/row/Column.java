package io.github.avrojoin.data.row;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.util.internal.Accessor;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param name as users see and type it; not always a legal Avro name
 * @param field its type, doc, default, aliases and properties
 */
public record Column(String name, Schema.Field field) {
  /** The field property that holds a name which Avro does not allow. */
  static final String SOURCE_NAME = "sourceName";

  /** The field property by which Iceberg and Delta know a field, whatever it is called. */
  public static final String FIELD_ID = "field-id";

  /** A column that is null by default, if it can be. */
  public static Column of(String name, Schema type) {
    boolean nullFirst = Types.branches(type).get(0).getType() == Schema.Type.NULL;
    return new Column(
        name,
        new Schema.Field(
            Names.legal(name), type, null, nullFirst ? JsonProperties.NULL_VALUE : null));
  }

  public static Column of(Schema.Field field) {
    String source = field.getProp(SOURCE_NAME);
    return new Column(source == null ? field.name() : source, field);
  }

  public static List<Column> of(Schema record) {
    return record.getFields().stream().map(Column::of).toList();
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }

  /** The column with that property, unless the id is negative. */
  public Column withFieldId(int id) {
    Column marked = retyped(type());
    if (id >= 0) {
      marked.field.addProp(FIELD_ID, (Object) id);
    }
    return marked;
  }

  /** Its id, or -1. */
  public int fieldId() {
    return field.getObjectProp(FIELD_ID) instanceof Integer id ? id : -1;
  }

  public Schema type() {
    return field.schema();
  }

  public Column renamed(String newName) {
    return newName.equals(name)
        ? this
        : new Column(newName, copy(Names.legal(newName), type(), defaultValue()));
  }

  /** The column with another type. It loses its default if that does not fit. */
  public Column retyped(Schema type) {
    return new Column(name, copy(field.name(), type, defaultValue()));
  }

  /**
   * The column with null allowed. A default must fit a union's first branch, so null comes last
   * beside one.
   */
  public Column nullable() {
    if (type().isNullable()) {
      return this;
    }
    if (field.hasDefaultValue() || type().isUnion()) {
      return retyped(Types.nullLast(type()));
    }
    return retyped(Types.nullable(type())).nullByDefault();
  }

  /**
   * The type with the branch that this column's default fits first, as Avro before 1.12 demands.
   */
  Schema defaultFirst(Schema type) {
    JsonNode value = defaultValue();
    if (value == null || !type.isUnion() || isUnfinished(type)) {
      return type;
    }
    List<Schema> branches = new ArrayList<>(type.getTypes());
    branches.stream()
        .filter(branch -> branch.isValidDefault(value))
        .findFirst()
        .ifPresent(
            fitting -> Collections.rotate(branches.subList(0, branches.indexOf(fitting) + 1), 1));
    return Schema.createUnion(branches);
  }

  Column nullByDefault() {
    return new Column(name, copy(field.name(), type(), NullNode.getInstance()));
  }

  /** Whether either column's name or aliases name the other. */
  boolean isAliasOf(Column other) {
    return field.aliases().contains(other.field.name())
        || other.field.aliases().contains(field.name());
  }

  /** A new field for a record, under a name that is legal and free there. */
  Schema.Field asField(String fieldName, Schema type) {
    Schema.Field copy = copy(fieldName, type, defaultValue());
    if (!fieldName.equals(name)) {
      copy.addProp(SOURCE_NAME, name);
    }
    return copy;
  }

  // Field.defaultVal() turns the JSON into objects that do not all turn back.
  private @Nullable JsonNode defaultValue() {
    return Accessor.defaultValue(field);
  }

  private Schema.Field copy(String fieldName, Schema type, @Nullable JsonNode defaultValue) {
    boolean fits =
        defaultValue != null && (isUnfinished(type) || type.isValidDefault(defaultValue));
    Schema.Field copy =
        Accessor.createField(
            Names.legal(fieldName),
            type,
            field.doc(),
            fits ? defaultValue : null,
            false,
            field.order());
    field.aliases().forEach(copy::addAlias);
    field
        .getObjectProps()
        .forEach(
            (key, value) -> {
              if (!key.equals(SOURCE_NAME)) {
                copy.addProp(key, value);
              }
            });
    return copy;
  }

  /** A record that holds itself has no fields yet while they are being made. */
  private static boolean isUnfinished(Schema type) {
    return Types.branches(type).stream()
        .anyMatch(branch -> branch.getType() == Schema.Type.RECORD && !branch.hasFields());
  }
}
