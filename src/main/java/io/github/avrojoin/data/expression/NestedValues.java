package io.github.avrojoin.data.expression;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.ArrayElements;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.FieldSkipper;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Types;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;

/** Reaches into records, arrays and maps. A null one has null fields. */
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
    if (map.type().kind() == Kind.ARRAY) {
      return element(map, Casts.asWhole(key));
    }
    if (map.type().kind() != Kind.MAP) {
      throw new Mistake("Only an array or a map takes brackets, and this is " + map.type() + ".");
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

  /** Places count from 1, and back from -1. */
  private static Term element(Term array, Term place) {
    Schema type = array.type().schema().getElementType();
    FieldSkipper skipper = FieldSkipper.of(type);
    OneValue decoder = new OneValue(type);
    ByteSlice rest = new ByteSlice();
    return Term.byRow(
        List.of(array, place),
        ValueType.of(type),
        (in, row, out) -> {
          long wanted = in[1].longs[row];
          long before =
              wanted >= 0 ? wanted - 1 : count(in[0].get(row, rest), skipper, false) + wanted;
          int left = before < 0 ? 0 : in[0].get(row, rest).takeBlockCount();
          for (; left > 0 && before > 0; before--) {
            rest.from = skipper.skip(rest.array, rest.from, 0);
            left = left > 1 ? left - 1 : rest.takeBlockCount();
          }
          if (left == 0) {
            out.setNull(row);
          } else {
            out.copy(row, decoder.take(rest), 0);
          }
        });
  }

  /** Whether some element equals a value. Null elements equal none. */
  static Term contains(Term array, Term value) {
    ValueType type = ValueType.of(array.type().schema().getElementType());
    ArrayElements elements = new ArrayElements(array.type().schema(), type.columnType());
    Term equal =
        Comparisons.compare(
            Comparison.EQUAL,
            Term.column(type, 0),
            value.constant() ? value : Term.column(value.type(), 1));
    Batch pairs = new Batch(2);
    Flat repeated = new Flat();
    return Term.strict(
        List.of(array, value),
        ValueType.BOOLEAN,
        (in, out) -> {
          Arrays.fill(out.longs, 0, out.size(), 0);
          for (elements.start(in[0]); elements.hasNext(); ) {
            Vector some = elements.next(Batch.MOST_ROWS);
            pairs.reset(some.size()).set(0, some);
            pairs.set(1, in[1].select(elements.owners(), repeated));
            long[] truths = equal.values(pairs).longs;
            int[] owners = elements.owners().positions();
            for (int i = 0; i < some.size(); i++) {
              out.longs[owners[i]] |= truths[i];
            }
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
        (in, row, out) -> out.longs[row] = count(in.get(row, rest), item, isMap));
  }

  private static long count(ByteSlice items, FieldSkipper item, boolean hasKeys) {
    long size = 0;
    for (int left = items.takeBlockCount();
        left > 0;
        left = left > 1 ? left - 1 : items.takeBlockCount()) {
      if (hasKeys) {
        items.skipSized();
      }
      items.from = item.skip(items.array, items.from, 0);
      size++;
    }
    return size;
  }
}
