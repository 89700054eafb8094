package io.github.avrojoin.storage.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.avrojoin.data.row.AbsentFields;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/** Finds the keys that an object leaves out, in it and in the objects that it holds. */
final class AbsentKeys {
  private final IdentityHashMap<Schema, Map<String, Column>> keys = new IdentityHashMap<>();
  private final IdentityHashMap<Schema, Map<String, String>> spellings = new IdentityHashMap<>();

  AbsentFields of(ByteSlice object, Schema record) throws IOException {
    List<List<String>> paths = new ArrayList<>();
    try (JsonParser parser =
        JsonRows.FACTORY.createParser(object.array, object.from, object.length())) {
      parser.nextToken();
      collect(parser, record, List.of(), paths);
    }
    return new AbsentFields(paths);
  }

  private void collect(
      JsonParser parser, Schema record, List<String> above, List<List<String>> paths)
      throws IOException {
    Map<String, Column> columns = keys.computeIfAbsent(record, AbsentKeys::byKey);
    BitSet given = new BitSet();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      Column column =
          columns.containsKey(key)
              ? columns.get(key)
              : columns.get(
                  spellings
                      .computeIfAbsent(
                          record, absent -> Shape.withoutTwins(Column.names(Column.of(record))))
                      .get(key));
      if (parser.nextToken() == JsonToken.START_OBJECT
          && column != null
          && Kind.of(Types.valueType(column.type())) == Kind.RECORD) {
        collect(
            parser,
            Types.valueType(column.type()),
            AbsentFields.below(above, column.name()),
            paths);
      } else {
        parser.skipChildren();
      }
      if (column != null) {
        given.set(column.field().pos());
      }
    }
    for (int field = given.nextClearBit(0);
        field < record.getFields().size();
        field = given.nextClearBit(field + 1)) {
      paths.add(AbsentFields.below(above, Column.of(record.getFields().get(field)).name()));
    }
  }

  private static Map<String, Column> byKey(Schema record) {
    Map<String, Column> columns = new HashMap<>();
    for (Column column : Column.of(record)) {
      columns.put(column.name(), column);
      column.field().aliases().forEach(alias -> columns.putIfAbsent(alias, column));
    }
    return columns;
  }
}
