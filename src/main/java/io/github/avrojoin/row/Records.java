package io.github.avrojoin.row;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;

/**
 * Builds record schemas that every Avro reader accepts, out of columns from anywhere. Field names
 * become legal and unique, and two different types with one name are told apart, since Avro would
 * silently write the second as the first.
 */
public final class Records {
  private final Set<String> typeNames = new HashSet<>();
  private final Map<String, List<Copy>> copies = new HashMap<>();

  private record Copy(Schema original, Schema copy) {}

  private Records() {}

  public static Schema of(String fullName, List<Column> columns) {
    Records records = new Records();
    Schema record = Schema.createRecord(fullName, null, null, false);
    records.typeNames.add(record.getFullName());
    record.setFields(records.fields(columns));
    return record;
  }

  /** The same record, made acceptable. Its encoding is unchanged. */
  public static Schema of(Schema record) {
    return new Records().copy(record);
  }

  /** A record of that name with these columns: the record itself if they are its own. */
  public static Schema like(Schema record, List<Column> columns) {
    return columns.equals(Column.of(record)) ? record : of(record.getFullName(), columns);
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
      case UNION -> Schema.createUnion(type.getTypes().stream().map(this::copy).toList());
      case ARRAY -> withProperties(Schema.createArray(copy(type.getElementType())), type);
      case MAP -> withProperties(Schema.createMap(copy(type.getValueType())), type);
      case RECORD, ENUM, FIXED -> copyNamed(type);
      default -> type;
    };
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
    String name = Names.claim(legalName, typeNames);
    Schema copy =
        switch (type.getType()) {
          case ENUM ->
              Schema.createEnum(
                  name, type.getDoc(), null, type.getEnumSymbols(), type.getEnumDefault());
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
