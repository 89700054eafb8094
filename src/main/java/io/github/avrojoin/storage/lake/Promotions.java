package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.Projection;
import io.github.avrojoin.data.batch.Recast;
import io.github.avrojoin.data.expression.Conversions;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Splicer;
import io.github.avrojoin.data.row.TypeWalk;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.data.value.ValueFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;

/**
 * Writes a stored value in the type that its field has now. Each recoder takes one value off the
 * front of its bytes.
 */
final class Promotions extends TypeWalk<LakeField> {
  private static final long SECONDS_PER_DAY = 86_400;
  private static final Set<Kind> MOMENTS = Set.of(Kind.TIMESTAMP, Kind.LOCAL_TIMESTAMP);
  private static final Set<Kind> BINARY =
      Set.of(Kind.STRING, Kind.BYTES, Kind.FIXED, Kind.UUID_FIXED);

  private Promotions() {}

  static Recoder of(Schema stored, LakeField field) {
    return new Promotions().between(stored, field.type(), field);
  }

  @Override
  protected Recoder refusingNull(Schema to, LakeField field) {
    return (in, out) -> {
      throw new MalformedRowException(
          "the column " + Display.quote(field.name()) + " has a null where none can be");
    };
  }

  @Override
  protected Recoder single(Schema from, Schema to, LakeField field) {
    return promotion(from, to)
        .orElseThrow(
            () ->
                new MalformedRowException(
                    "it stores the column "
                        + Display.quote(field.name())
                        + " as "
                        + Types.describe(from)
                        + ", which avrojoin does not read as "
                        + Types.describe(to)));
  }

  /**
   * Gives a stored batch these columns. {@code constants} are the encoded values of some, by name.
   */
  static Projection projection(Schema from, List<LakeField> fields, Map<String, byte[]> constants) {
    List<Column> stored = Column.of(from);
    Projection projection = new Projection();
    for (LakeField field : fields) {
      byte[] constant = constants.get(field.name());
      int source = constant == null ? field.find(stored) : -1;
      if (source < 0) {
        projection.addConstant(field.type(), constant == null ? field.filler() : constant);
        continue;
      }
      Schema type = stored.get(source).type();
      projection.add(
          source,
          field.fields().isEmpty()
              ? Recast.between(type, field.type(), (own, wanted) -> of(own, field))
              : Recast.through(type, field.type(), of(type, field)));
    }
    return projection;
  }

  @Override
  protected void addFields(Schema from, Schema to, LakeField record, Splicer.Builder splice) {
    List<Column> stored = Column.of(from);
    for (LakeField field : record.fields()) {
      int source = field.find(stored);
      if (source < 0) {
        splice.constant(field.filler());
      } else {
        splice.recoded(source, of(stored.get(source).type(), field));
      }
    }
  }

  private static Optional<Recoder> promotion(Schema from, Schema to) {
    Kind source = Kind.of(from);
    Kind target = Kind.of(to);
    if (BINARY.contains(source) && BINARY.contains(target)) {
      return Optional.of(binary(from, to));
    }
    if (source == Kind.DATE && MOMENTS.contains(target)) {
      return Optional.of(scaling(SECONDS_PER_DAY * perSecond(to), 1));
    }
    if (source == Kind.LONG && (target == Kind.TIME || MOMENTS.contains(target))) {
      return Optional.of(scaling(1, 1));
    }
    if ((MOMENTS.contains(source) && MOMENTS.contains(target))
        || (source == Kind.TIME && target == Kind.TIME)) {
      // No table widens a timestamp to nanoseconds, so the format's reader must have cut them.
      return Types.secondDigits(to) == 9 && Types.secondDigits(from) < 9
          ? Optional.empty()
          : Optional.of(
              scaling(
                  Math.max(1, perSecond(to) / perSecond(from)),
                  Math.max(1, perSecond(from) / perSecond(to))));
    }
    return source == target || (source.isNumber() && target.isNumber())
        ? Conversions.lossless(from, to, ValueFormat.PLAIN)
        : Optional.empty();
  }

  private static long perSecond(Schema time) {
    return (long) Math.pow(10, Types.secondDigits(time));
  }

  private static Recoder scaling(long factor, long divisor) {
    return (in, out) ->
        out.addLong(Math.floorDiv(Math.multiplyExact(in.takeLong(), factor), divisor));
  }

  private static Recoder binary(Schema from, Schema to) {
    ByteSlice value = new ByteSlice();
    return (in, out) -> {
      Printers.takeBytes(from, in, value);
      if (to.getType() != Schema.Type.FIXED) {
        value.copySizedTo(out);
      } else if (value.length() == to.getFixedSize()) {
        value.copyTo(out);
      } else {
        throw new MalformedRowException(
            "a value has "
                + Display.count(value.length(), "byte")
                + ", which is no "
                + Types.describe(to));
      }
    };
  }
}
