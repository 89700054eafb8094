package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import java.util.List;
import org.apache.avro.Schema;

/** Reaches into records and maps. A null one has null fields. */
final class NestedValues {
  private NestedValues() {}

  static Term field(Term record, Term fieldName) {
    String name = fieldName.requireConstant("The name of a field").toString();
    if (record.type().kind() == Kind.MAP) {
      return entry(record, fieldName);
    }
    if (record.type().kind() != Kind.RECORD) {
      throw new Mistake(
          "Only a record has fields such as "
              + Display.quote(name)
              + ", and this is "
              + record.type()
              + ".");
    }
    List<Column> fields = Column.of(record.type().schema());
    int position = Names.find(name, Column.names(fields));
    if (position < 0) {
      throw new Mistake(Names.missing(name, Column.names(fields), "The " + record.type()));
    }
    Row row = new Row(record.type().schema());
    ByteSlice in = new ByteSlice();
    Values.Decoder decoder = Values.decoder(fields.get(position).type());
    return record.map(
        ValueType.of(fields.get(position).type()),
        value -> decoder.take(row.wrap((ByteSlice) value).from(position, in)));
  }

  static Term entry(Term map, Term key) {
    if (map.type().kind() == Kind.RECORD) {
      return field(map, key);
    }
    if (map.type().kind() != Kind.MAP) {
      throw new Mistake("Only a map has keys in brackets, and this is " + map.type() + ".");
    }
    Schema valueType = map.type().schema().getValueType();
    Values.Decoder decoder = Values.decoder(valueType);
    ByteSlice in = new ByteSlice();
    ByteSlice name = new ByteSlice();
    return map.combine(
        Casts.asText(key),
        ValueType.of(valueType),
        (entries, wanted) -> {
          Object found = null;
          for (int left = in.set((ByteSlice) entries).takeBlockCount();
              left > 0;
              left = left > 1 ? left - 1 : in.takeBlockCount()) {
            boolean isWanted = in.takeSized(name).toString().equals(wanted);
            Object value = decoder.take(in);
            found = isWanted ? value : found;
          }
          return found;
        });
  }

  static Term size(Term collection) {
    boolean isMap = collection.type().kind() == Kind.MAP;
    Values.Decoder item = Values.encoded(Types.parts(collection.type().schema()).get(0));
    return collection.map(ValueType.LONG, value -> size((ByteSlice) value, isMap, item));
  }

  private static long size(ByteSlice encoded, boolean isMap, Values.Decoder item) {
    ByteSlice in = new ByteSlice().set(encoded);
    ByteSlice key = new ByteSlice();
    long size = 0;
    for (int left = in.takeBlockCount();
        left > 0;
        left = left > 1 ? left - 1 : in.takeBlockCount()) {
      if (isMap) {
        in.takeSized(key);
      }
      item.take(in);
      size++;
    }
    return size;
  }
}
