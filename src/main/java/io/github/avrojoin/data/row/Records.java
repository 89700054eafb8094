package io.github.avrojoin.data.row;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Builds record schemas that every Avro reader accepts, out of columns from anywhere. Field names
 * become legal and unique, and two different types with one name are told apart, since Avro would
 * silently write the second as the first.
 */
public final class Records {
  private static final Set<Schema.Type> NAMED =
      Set.of(Schema.Type.RECORD, Schema.Type.ENUM, Schema.Type.FIXED);

  private final Set<String> typeNames = new HashSet<>();
  private final Map<String, List<Copy>> copies = new HashMap<>();

  private record Copy(Schema original, Schema copy) {}

  /** The namespace for types that have none, or empty. */
  private final String namespace;

  private Records(String namespace) {
    this.namespace = namespace;
  }

  public static Schema of(String fullName, List<Column> columns) {
    return of(fullName, null, columns);
  }

  private static Schema of(String fullName, @Nullable String doc, List<Column> columns) {
    Records records = new Records("");
    Schema record = Schema.createRecord(fullName, doc, null, false);
    records.typeNames.add(record.getFullName());
    record.setFields(records.fields(columns));
    return record;
  }

  /** The same record, made acceptable. Its encoding is unchanged. */
  public static Schema of(Schema record) {
    return new Records("").copy(record);
  }

  /**
   * The record as strict readers can resolve it. Within a namespace, a schema has no way to refer
   * to a type that has none, so if it must, those types get one.
   */
  public static Schema portable(Schema record) {
    return refersOutside(record, false, new HashSet<>())
        ? new Records(Objects.requireNonNullElse(record.getNamespace(), "avrojoin") + ".")
            .copy(record)
        : record;
  }

  private static boolean refersOutside(Schema type, boolean inNamespace, Set<String> defined) {
    boolean named = NAMED.contains(type.getType());
    if (named && !defined.add(type.getFullName())) {
      return inNamespace && type.getNamespace() == null;
    }
    for (Schema part : Types.parts(type)) {
      if (refersOutside(part, named ? type.getNamespace() != null : inNamespace, defined)) {
        return true;
      }
    }
    return false;
  }

  /** That record with these columns: the record itself if they are its own. */
  public static Schema like(Schema record, List<Column> columns) {
    if (columns.equals(Column.of(record))) {
      return record;
    }
    Schema changed = of(record.getFullName(), record.getDoc(), columns);
    changed.addAllProps(record);
    record.getAliases().forEach(changed::addAlias);
    return changed;
  }

  public static Schema project(Schema record, List<Integer> positions) {
    List<Column> columns = Column.of(record);
    return like(record, positions.stream().map(columns::get).toList());
  }

  private List<Schema.Field> fields(List<Column> columns) {
    // A name that is legal as it stands is never given to another column.
    Set<String> own =
        columns.stream()
            .map(Column::name)
            .filter(name -> Names.legal(name).equals(name))
            .collect(Collectors.toSet());
    Set<String> taken = new HashSet<>(own);
    List<Schema.Field> fields = new ArrayList<>();
    for (Column column : columns) {
      String name =
          own.remove(column.name())
              ? column.name()
              : Names.claim(Names.legal(column.field().name()), taken);
      fields.add(column.asField(name, copy(column.type())));
    }
    return fields;
  }

  private Schema copy(Schema type) {
    return switch (type.getType()) {
      // Most columns are nullable plain values, and a wide table has room for only one such type.
      case UNION ->
          type.getTypes().stream().allMatch(Records::isPlain)
              ? type
              : Schema.createUnion(type.getTypes().stream().map(this::copy).toList());
      case ARRAY -> withProperties(Schema.createArray(copy(type.getElementType())), type);
      case MAP -> withProperties(Schema.createMap(copy(type.getValueType())), type);
      case RECORD, ENUM, FIXED -> copyNamed(type);
      default -> type;
    };
  }

  private static boolean isPlain(Schema type) {
    return !NAMED.contains(type.getType()) && Types.parts(type).isEmpty();
  }

  private Schema copyNamed(Schema type) {
    List<Copy> namesakes = copies.computeIfAbsent(type.getFullName(), name -> new ArrayList<>());
    for (Copy earlier : namesakes) {
      if (earlier.original().equals(type)) {
        return earlier.copy();
      }
    }
    String legalName =
        Stream.of(type.getFullName().split("\\.", -1)).map(Names::legal).collect(joining("."));
    String name = Names.claim((legalName.contains(".") ? "" : namespace) + legalName, typeNames);
    Schema copy =
        switch (type.getType()) {
          case ENUM -> EnumSymbols.create(name, EnumSymbols.of(type), type);
          case FIXED -> Schema.createFixed(name, type.getDoc(), null, type.getFixedSize());
          default -> Schema.createRecord(name, type.getDoc(), null, type.isError());
        };
    type.getAliases().forEach(copy::addAlias);
    namesakes.add(new Copy(type, withProperties(copy, type)));
    if (type.getType() == Schema.Type.RECORD) {
      copy.setFields(fields(Column.of(type)));
    }
    return copy;
  }

  static Schema withProperties(Schema copy, Schema original) {
    copy.addAllProps(original);
    LogicalType logical = original.getLogicalType();
    return logical == null ? copy : logical.addToSchema(copy);
  }
}
