package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.FieldSkipper;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Types;
import java.util.List;
import org.apache.avro.Schema;

/** Reaches into records and maps. A null one has null fields. */
final class NestedValues {
  private NestedValues() {}

  static Term field(Term record, Term fieldName) {
    String name = fieldName.requireText("The name of a field");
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
    FieldSkipper[] skippers = FieldSkipper.ofFields(record.type().schema());
    ByteSlice rest = new ByteSlice();
    OneValue decoder = new OneValue(fields.get(position).type());
    return Casts.map(
        record,
        ValueType.of(fields.get(position).type()),
        (in, row, out) -> {
          in.get(row, rest);
          for (int before = 0; before < position; before++) {
            rest.from = skippers[before].skip(rest.array, rest.from, 0);
          }
          out.copy(row, decoder.take(rest), 0);
        });
  }

  static Term entry(Term map, Term key) {
    if (map.type().kind() == Kind.RECORD) {
      return field(map, key);
    }
    if (map.type().kind() != Kind.MAP) {
      throw new Mistake("Only a map has keys in brackets, and this is " + map.type() + ".");
    }
    Schema valueType = map.type().schema().getValueType();
    FieldSkipper skipper = FieldSkipper.of(valueType);
    OneValue decoder = new OneValue(valueType);
    ByteSlice rest = new ByteSlice();
    ByteSlice name = new ByteSlice();
    return Term.byRow(
        List.of(map, Casts.asText(key)),
        ValueType.of(valueType),
        (in, row, out) -> {
          int found = -1;
          for (int left = in[0].get(row, rest).takeBlockCount();
              left > 0;
              left = left > 1 ? left - 1 : rest.takeBlockCount()) {
            found =
                rest.takeSized(name).sameAs(in[1].bytes, in[1].starts[row], in[1].ends[row])
                    ? rest.from
                    : found;
            rest.from = skipper.skip(rest.array, rest.from, 0);
          }
          if (found < 0) {
            out.setNull(row);
          } else {
            rest.from = found;
            out.copy(row, decoder.take(rest), 0);
          }
        });
  }

  static Term size(Term collection) {
    boolean isMap = collection.type().kind() == Kind.MAP;
    FieldSkipper item = FieldSkipper.of(Types.parts(collection.type().schema()).get(0));
    ByteSlice rest = new ByteSlice();
    return Casts.map(
        collection,
        ValueType.LONG,
        (in, row, out) -> {
          long size = 0;
          for (int left = in.get(row, rest).takeBlockCount();
              left > 0;
              left = left > 1 ? left - 1 : rest.takeBlockCount()) {
            if (isMap) {
              rest.skipSized();
            }
            rest.from = item.skip(rest.array, rest.from, 0);
            size++;
          }
          out.longs[row] = size;
        });
  }
}
