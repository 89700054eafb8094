package io.github.avrojoin.storage.format.orc;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.GivenTimes;
import io.github.avrojoin.storage.format.GivenTypes;
import java.math.BigInteger;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.ql.exec.vector.UnionColumnVector;

/** The Avro type of each ORC type, and what turns its vectors into that encoding. */
final class Vectors {
  /** Appends one value of a vector. */
  @FunctionalInterface
  interface Encoder {
    void encode(int index, ByteBuilder out);
  }

  /** The Avro type that a vector is read as, and its dotted path for messages. */
  record Target(String path, Schema type) {
    Target item() {
      return new Target(path, Types.parts(Types.valueType(type)).get(0));
    }

    Target field(int position) {
      Column field = Column.of(Types.valueType(type).getFields().get(position));
      return new Target(path.isEmpty() ? field.name() : path + "." + field.name(), field.type());
    }
  }

  private final boolean withFieldIds;
  private int records;

  Vectors(boolean withFieldIds) {
    this.withFieldIds = withFieldIds;
  }

  private int fieldId(TypeDescription type) {
    String id = type.getAttributeValue("iceberg.id");
    return withFieldIds && id != null ? Integer.parseInt(id) : -1;
  }

  Schema record(TypeDescription struct) {
    if (struct.getCategory() != TypeDescription.Category.STRUCT) {
      throw new IllegalArgumentException("its rows are not structs");
    }
    return record(struct.getFieldNames(), struct.getChildren());
  }

  private Schema record(List<String> names, List<TypeDescription> types) {
    String name = records++ == 0 ? "avrojoin.Row" : "avrojoin.Struct" + records;
    return Records.of(
        name,
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    Column.of(names.get(i), Types.nullable(type(types.get(i))))
                        .withFieldId(fieldId(types.get(i))))
            .toList());
  }

  private Schema type(TypeDescription type) {
    List<TypeDescription> parts = type.getChildren();
    return switch (type.getCategory()) {
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case BYTE, SHORT, INT -> Schema.create(Schema.Type.INT);
      case LONG -> Schema.create(Schema.Type.LONG);
      case FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case STRING, VARCHAR, CHAR -> Types.STRING;
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIMESTAMP -> time("local-timestamp", type);
      case TIMESTAMP_INSTANT -> time("timestamp", type);
      case DECIMAL -> Types.decimal(type.getPrecision(), type.getScale());
      case LIST -> Schema.createArray(Types.nullable(type(parts.get(0))));
      case MAP ->
          hasTextKeys(type)
              ? Schema.createMap(Types.nullable(type(parts.get(1))))
              : Schema.createArray(record(List.of("key", "value"), parts));
      case STRUCT -> record(type);
      // Avro's unions cannot hold two branches of one type, so each is a field.
      case UNION ->
          record(IntStream.range(0, parts.size()).mapToObj(i -> "member" + i).toList(), parts);
      default -> Schema.create(Schema.Type.BYTES);
    };
  }

  /** ORC stores nanoseconds. In a lake table, the table's own type says how many of them count. */
  private Schema time(String kind, TypeDescription type) {
    boolean nanos =
        withFieldIds && "NANOS".equals(type.getAttributeValue("iceberg.timestamp-unit"));
    Schema time = Types.named(kind + (nanos ? "-nanos" : "-micros"));
    return withFieldIds && !nanos ? GivenTypes.marked(time) : time;
  }

  private static boolean hasTextKeys(TypeDescription map) {
    return map.getChildren().get(0).getCategory().getName().matches("string|varchar|char");
  }

  /** For the nullable form of the type. */
  static Encoder encoder(TypeDescription type, ColumnVector vector, Target target) {
    Encoder value = valueEncoder(type, vector, target);
    // These are filled even where they are marked as repeating, as a mix of 0.0 and -0.0 is.
    boolean hasEveryValue =
        vector instanceof StructColumnVector || vector instanceof DoubleColumnVector;
    return (index, out) -> {
      int at = vector.isRepeating ? 0 : index;
      boolean isNull = !vector.noNulls && vector.isNull[at];
      out.addLong(isNull ? 0 : 1);
      if (!isNull) {
        value.encode(hasEveryValue ? index : at, out);
      }
    };
  }

  private static Encoder valueEncoder(TypeDescription type, ColumnVector vector, Target target) {
    List<TypeDescription> parts = type.getChildren();
    if (vector instanceof LongColumnVector longs) {
      return type.getCategory() == TypeDescription.Category.BOOLEAN
          ? (index, out) -> out.add((int) longs.vector[index])
          : (index, out) -> out.addLong(longs.vector[index]);
    } else if (vector instanceof DoubleColumnVector doubles) {
      return type.getCategory() == TypeDescription.Category.FLOAT
          ? (index, out) ->
              out.addLittleEndian(Float.floatToIntBits((float) doubles.vector[index]), 4)
          : (index, out) -> out.addLittleEndian(Double.doubleToLongBits(doubles.vector[index]), 8);
    } else if (vector instanceof BytesColumnVector bytes) {
      return (index, out) -> {
        out.addLong(bytes.length[index]);
        if (bytes.length[index] > 0) {
          out.add(
              bytes.vector[index], bytes.start[index], bytes.start[index] + bytes.length[index]);
        }
      };
    } else if (vector instanceof DecimalColumnVector decimals) {
      return (index, out) ->
          Decimals.add(unscaled(decimals.vector[index].getHiveDecimal(), type.getScale()), 0, out);
    } else if (vector instanceof TimestampColumnVector times) {
      IntToLongFunction time = times(times, target);
      return (index, out) -> out.addLong(time.applyAsLong(index));
    } else if (vector instanceof ListColumnVector list) {
      return items(list, encoder(parts.get(0), list.child, target.item()));
    } else if (vector instanceof MapColumnVector map) {
      return items(
          map,
          all(
              hasTextKeys(type)
                  ? List.of(
                      textKeys(parts.get(0), map.keys),
                      encoder(parts.get(1), map.values, target.item()))
                  : encoders(parts, new ColumnVector[] {map.keys, map.values}, target.item())));
    } else if (vector instanceof UnionColumnVector union) {
      List<Encoder> members = encoders(parts, union.fields, target);
      return (index, out) -> {
        for (int member = 0; member < members.size(); member++) {
          if (member == union.tags[index]) {
            members.get(member).encode(index, out);
          } else {
            out.addLong(0);
          }
        }
      };
    }
    return all(encoders(parts, ((StructColumnVector) vector).fields, target));
  }

  static BigInteger unscaled(HiveDecimal value, int scale) {
    return value.bigDecimalValue().setScale(scale).unscaledValue();
  }

  /** Gives the time at a place of the vector. */
  static IntToLongFunction times(TimestampColumnVector times, Target target) {
    LongBinaryOperator time = GivenTimes.of(Types.valueType(target.type()), target.path());
    return index -> {
      // Before 1970, Arrow stores the later second and a negative fraction. The milliseconds hold
      // that fraction too.
      int nanos = times.nanos[index];
      long seconds = Math.floorDiv(times.time[index] - nanos / 1_000_000, 1000);
      return nanos < 0
          ? time.applyAsLong(seconds - 1, nanos + 1_000_000_000L)
          : time.applyAsLong(seconds, nanos);
    };
  }

  private static Encoder textKeys(TypeDescription type, ColumnVector keys) {
    Encoder key = valueEncoder(type, keys, new Target("key", Types.STRING));
    return (index, out) -> {
      int at = keys.isRepeating ? 0 : index;
      if (!keys.noNulls && keys.isNull[at]) {
        throw new IllegalArgumentException("a map has a null key, which Avro does not allow");
      }
      key.encode(at, out);
    };
  }

  private static List<Encoder> encoders(
      List<TypeDescription> types, ColumnVector[] vectors, Target record) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> encoder(types.get(i), vectors[i], record.field(i)))
        .toList();
  }

  private static Encoder all(List<Encoder> parts) {
    return (index, out) -> parts.forEach(part -> part.encode(index, out));
  }

  private static Encoder items(MultiValuedColumnVector vector, Encoder item) {
    return (index, out) -> {
      int count = (int) vector.lengths[index];
      int start = out.startItems();
      for (int i = 0; i < count; i++) {
        item.encode((int) vector.offsets[index] + i, out);
      }
      out.endItems(start, count);
    };
  }
}
