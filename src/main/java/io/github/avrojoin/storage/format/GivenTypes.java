package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;

/**
 * The types that a request gives to columns of files that have their own. A dotted path names a
 * field, and the type of an array or a map is that of its values.
 */
public final class GivenTypes {
  /**
   * In a file's schema, it marks what may be rounded or cut. It never reaches the table's schema.
   */
  private static final String GIVEN = "avrojoin.given";

  private final Map<String, String> types;
  private final Set<String> used = new HashSet<>();

  GivenTypes(Map<String, String> types) {
    this.types = types;
  }

  /** Whether the request gave a type for this part of a file's schema. */
  public static boolean isGiven(Schema stored) {
    return stored.getProp(GIVEN) != null;
  }

  public static boolean areTimesOfOneKind(Schema a, Schema b) {
    Set<Kind> moments = Set.of(Kind.TIMESTAMP, Kind.LOCAL_TIMESTAMP);
    return (moments.contains(Kind.of(a)) && moments.contains(Kind.of(b)))
        || (Kind.of(a) == Kind.TIME && Kind.of(b) == Kind.TIME);
  }

  /** Those that have named a column so far. */
  Set<String> used() {
    return used;
  }

  /** The record with the given types. */
  Schema applyTo(Schema record) {
    return change(
        record,
        (stored, given) -> {
          if (Kind.of(stored) == Kind.DECIMAL
              && Kind.of(given) == Kind.DECIMAL
              && Types.scale(stored) == Types.scale(given)
              && Types.precision(given) < Types.precision(stored)) {
            throw Problem.invalid(
                Message.of(
                    "--types cannot narrow {} to {}. Use cast in --add.",
                    Types.describe(stored),
                    Types.describe(given)));
          }
          return given;
        });
  }

  /** The layout whose numbers and times may be rounded or cut to the given types. */
  FileLayout applyTo(FileLayout layout) {
    return types.isEmpty()
        ? layout
        : layout.withSchema(
            change(
                layout.schema(),
                (stored, given) -> {
                  boolean isTime = areTimesOfOneKind(stored, given);
                  if (!isTime && Kind.of(stored) != Kind.LONG) {
                    return stored;
                  }
                  return marked(isTime && layout.readsTimesInAnyUnit() ? given : stored);
                }));
  }

  private Schema change(Schema record, BinaryOperator<Schema> how) {
    Schema changed = record;
    for (Map.Entry<String, String> type : types.entrySet()) {
      Schema given = Types.named(type.getValue());
      Optional<Schema> found = change(changed, type.getKey(), stored -> how.apply(stored, given));
      found.ifPresent(any -> used.add(type.getKey()));
      changed = found.orElse(changed);
    }
    return changed;
  }

  /** Empty if the path leads nowhere. */
  private static Optional<Schema> change(Schema type, String path, UnaryOperator<Schema> how) {
    Schema value = Types.valueType(type);
    Optional<Schema> changed =
        switch (value.getType()) {
          case ARRAY -> change(value.getElementType(), path, how).map(Schema::createArray);
          case MAP -> change(value.getValueType(), path, how).map(Schema::createMap);
          case RECORD -> changeField(value, path, how);
          default -> path.isEmpty() ? Optional.of(how.apply(value)) : Optional.empty();
        };
    return changed.map(
        inner ->
            inner.equals(value)
                ? type
                : !type.isUnion()
                    ? (type.isNullable() ? Types.nullable(inner) : inner)
                    : Types.valueBranches(type).size() == 1
                        ? Schema.createUnion(
                            type.getTypes().stream()
                                .map(branch -> branch.isNullable() ? branch : inner)
                                .toList())
                        : type.isNullable() ? Types.nullable(inner) : inner);
  }

  private static Optional<Schema> changeField(
      Schema record, String path, UnaryOperator<Schema> how) {
    if (path.isEmpty()) {
      throw Problem.invalid(
          Message.of(
              "--types cannot give a record one type. Name one of its fields, as in"
                  + " column.field=long."));
    }
    List<Column> columns = new ArrayList<>(Column.of(record));
    for (int end = path.length(); end > 0; end = path.lastIndexOf('.', end - 1)) {
      int place = Names.find(path.substring(0, end), Column.names(columns));
      Optional<Schema> type =
          place < 0
              ? Optional.empty()
              : change(
                  columns.get(place).type(), path.substring(Math.min(path.length(), end + 1)), how);
      if (type.isPresent()) {
        columns.set(place, columns.get(place).retyped(type.get()));
        return Optional.of(Records.like(record, columns));
      }
    }
    return Optional.empty();
  }

  /** A type of number or time, as one that the request gave. */
  public static Schema marked(Schema type) {
    Schema marked = Types.named(Types.describe(type));
    marked.addProp(GIVEN, "true");
    return marked;
  }
}
