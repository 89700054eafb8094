package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Conversions;
import io.github.avrojoin.data.expression.ValueFault;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Encodings;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Resolution;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.SchemaMerge;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.data.row.TypeWalk;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.GivenTimes;
import io.github.avrojoin.storage.format.GivenTypes;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.apache.avro.Schema;

/**
 * Writes a file's value in the type that its table has. Fields pair by their own names, which
 * Avro's resolution does not know. Each recoder takes one value off the front of its bytes.
 */
final class Adaptation extends TypeWalk<String> {
  private final String file;
  private final ValueFormat valueFormat;
  private final Set<Schema> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());

  Adaptation(String file, ValueFormat valueFormat) {
    this.file = file;
    this.valueFormat = valueFormat;
  }

  /** Adds a field of the first row to the new one. {@code path} is what messages call it. */
  private void add(Splicer.Builder splice, int field, Schema from, Schema to, String path) {
    if (Encodings.prefix(from, to).isPresent()) {
      splice.first(field, to);
    } else {
      splice.recoded(field, between(from, to, path));
    }
  }

  @Override
  public Recoder between(Schema from, Schema to, String path) {
    boolean isLeftToAvro =
        Types.valueBranches(to).size() > 1
            || enclosing.contains(from)
            || (!from.isUnion() && Kind.of(Types.valueType(to)) == Kind.NULL);
    return isLeftToAvro ? resolved(from, to) : super.between(from, to, path);
  }

  @Override
  protected Recoder refusingNull(Schema to, String path) {
    return resolved(Types.NULL, to);
  }

  @Override
  protected void addFields(Schema from, Schema to, String path, Splicer.Builder fields) {
    enclosing.add(from);
    List<Column> stored = Column.of(from);
    List<Column> wanted = Column.of(to);

    for (Column column : wanted) {
      int source = SchemaMerge.find(column, wanted, stored);
      if (source < 0) {
        fields.constant(Resolution.encodedDefault(column.field()));
      } else {
        add(fields, source, stored.get(source).type(), column.type(), path + "." + column.name());
      }
    }
    enclosing.remove(from);
  }

  @Override
  protected Recoder single(Schema from, Schema to, String path) {
    if (GivenTypes.isGiven(from) && GivenTypes.areTimesOfOneKind(from, to)) {
      LongUnaryOperator scaled =
          GivenTimes.from(GivenTimes.perSecond(from), GivenTypes.marked(to), path);
      return (in, out) -> out.addLong(scaled.applyAsLong(in.takeLong()));
    }
    // Avro promotes a whole number even where that changes it.
    if ((Kind.of(from) == Kind.LONG || Kind.of(from) == Kind.INT)
        && (Kind.of(to) == Kind.DOUBLE || Kind.of(to) == Kind.FLOAT)) {
      return floating(from, Kind.of(to) == Kind.DOUBLE, path);
    }
    if (SchemaMerge.readsAs(from, to)) {
      return resolved(from, to);
    }
    // A column that is all null may have any type, so only a value is a fault.
    Recoder lossless =
        Conversions.lossless(from, to, valueFormat)
            .orElse(
                (in, out) -> {
                  throw unreadable(path, to, Message.plain("it is " + Types.describe(from)));
                });
    return (in, out) -> {
      try {
        lossless.recode(in, out);
      } catch (ValueFault fault) {
        throw unreadable(path, to, fault.reason()).because(fault);
      }
    };
  }

  private Recoder floating(Schema from, boolean isDouble, String path) {
    boolean rounds = GivenTypes.isGiven(from);
    return (in, out) -> {
      long whole = in.takeLong();
      double near = isDouble ? (double) whole : (float) whole;
      if (!rounds && ((long) near != whole || whole == Long.MAX_VALUE)) {
        String name = Display.visible(path);
        String type = isDouble ? "double" : "float";
        throw Problem.badData(
            Message.of(
                "{}: the number {} would be rounded, since {} is a {} in the table. --types"
                    + " '{}=decimal(38,18)' or --types {}=string reads it whole, and --types {}={}"
                    + " rounds it.",
                Display.visible(file),
                String.valueOf(whole),
                Display.quote(path),
                type,
                name,
                name,
                name,
                type));
      }
      out.addLittleEndian(
          isDouble ? Double.doubleToLongBits(near) : Float.floatToIntBits((float) near),
          isDouble ? Double.BYTES : Float.BYTES);
    };
  }

  private static Recoder resolved(Schema from, Schema to) {
    if (Kind.of(from) == Kind.NULL && to.isNullable()) {
      byte[] none = Types.encodedNull(to);
      return (in, out) -> out.add(none);
    }
    Row value = new Row(Records.of("avrojoin.Value", List.of(Column.of("value", from))));
    Recoder resolution = new Resolution(from, to);
    return (in, out) -> resolution.recode(value.takeFrom(in).bytes(), out);
  }

  private Problem unreadable(String path, Schema to, Message reason) {
    return Problem.badData(
        Message.of(
            "{}: a value of {} cannot be read as {}: {}.",
            Display.visible(file),
            Display.quote(path),
            Types.describe(to),
            reason));
  }
}
