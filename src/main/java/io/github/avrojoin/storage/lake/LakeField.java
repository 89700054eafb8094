package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A field of a table, and how to find it in a file.
 *
 * @param id -1 unless files are searched by it
 * @param storedNames what it may be called in a file that has no ids
 * @param fields those of the record that its type is, or that its lists and maps hold
 * @param initial its encoded value in a file that lacks it; null if it has none
 */
record LakeField(
    String name,
    int id,
    List<String> storedNames,
    Schema type,
    List<LakeField> fields,
    @Nullable Key initial)
    implements Serializable {

  /** A type, with the fields of the first record in it. */
  record Typed(Schema type, List<LakeField> fields) {
    static Typed plain(Schema type) {
      return new Typed(type, List.of());
    }

    /** Each record is named by its path, as those of Parquet files are. */
    static Typed struct(String path, List<LakeField> fields) {
      return new Typed(record(path + ".Fields", fields), fields);
    }

    Typed nullableIf(boolean nullable) {
      return new Typed(nullable ? Types.nullable(type) : type, fields);
    }

    Typed inList() {
      return new Typed(Schema.createArray(type), fields);
    }

    /** Avro's maps have keys of text, so any other is a list of entries. */
    Typed inMap(String path, Typed key) {
      return Kind.of(key.type) == Kind.STRING
          ? new Typed(Schema.createMap(type), fields)
          : struct(
                  path,
                  List.of(
                      key.asField("key", -1, List.of("key")),
                      asField("value", -1, List.of("value"))))
              .inList();
    }

    LakeField asField(String name, int id, List<String> storedNames) {
      return new LakeField(
          name,
          id,
          storedNames,
          type,
          fields,
          type.isNullable() ? new Key(ByteSlice.of(Types.encodedNull(type))) : null);
    }
  }

  static Schema record(String name, List<LakeField> fields) {
    return Records.of(
        name, fields.stream().map(field -> Column.of(field.name, field.type)).toList());
  }

  static Problem unsupportedType(String path, Object type) {
    return Problem.invalid(
        "its column "
            + Display.quote(path.replaceFirst("^avrojoin\\.row\\.", ""))
            + " has the type "
            + Display.visible(type.toString())
            + ", which avrojoin does not read");
  }

  LakeField withInitial(byte[] encoded) {
    return new LakeField(name, id, storedNames, type, fields, new Key(ByteSlice.of(encoded)));
  }

  /** Its position among the fields of a stored record, or -1. */
  int find(List<Column> stored) {
    if (id >= 0 && stored.stream().anyMatch(column -> column.fieldId() >= 0)) {
      return IntStream.range(0, stored.size())
          .filter(i -> stored.get(i).fieldId() == id)
          .findFirst()
          .orElse(-1);
    }
    List<String> names = Column.names(stored);
    // Delta, whose fields have no ids here, ignores the case of names. Iceberg's name mapping does
    // not.
    return IntStream.concat(
            storedNames.stream().mapToInt(names::indexOf).filter(found -> found >= 0),
            IntStream.range(0, names.size())
                .filter(
                    i -> id < 0 && storedNames.stream().anyMatch(names.get(i)::equalsIgnoreCase)))
        .findFirst()
        .orElse(-1);
  }

  /** What stands for it in a file that lacks it. */
  byte[] filler() {
    if (initial == null) {
      throw new MalformedRowException(
          "it lacks the column " + Display.quote(name) + ", which allows no null");
    }
    return initial.slice().toArray();
  }
}
