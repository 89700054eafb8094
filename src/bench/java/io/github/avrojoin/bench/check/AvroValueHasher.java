package io.github.avrojoin.bench.check;

import java.io.IOException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;

/**
 * Hashes Avro values by what they mean. Engines encode the same value differently: Spark makes
 * every field a union, and stores a decimal as fixed rather than bytes.
 */
final class AvroValueHasher {
  /** Consumes one value. */
  interface Reader {
    long hash(Decoder in) throws IOException;
  }

  private byte[] buffer = new byte[256];

  /** The readers of one hasher share a buffer, so they belong to one thread. */
  Reader reader(Schema schema) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return schema.getType() == Schema.Type.FIXED
          ? in -> decimal(in, schema.getFixedSize(), decimal.getScale())
          : in -> decimal(in, in.readInt(), decimal.getScale());
    }
    return switch (schema.getType()) {
      case NULL -> in -> Hashes.NULL;
      case BOOLEAN -> in -> in.readBoolean() ? 1 : 0;
      case INT, LONG -> Decoder::readLong;
      case DOUBLE -> in -> Double.doubleToLongBits(in.readDouble());
      case STRING, BYTES -> this::bytes;
      case UNION -> union(schema);
      case ARRAY -> array(reader(schema.getElementType()));
      case MAP -> map(reader(schema.getValueType()));
      case RECORD -> record(schema);
      case FLOAT, ENUM, FIXED ->
          throw new IllegalArgumentException("No table of the benchmark has the type " + schema);
    };
  }

  Reader[] fieldReaders(Schema record) {
    return record.getFields().stream().map(field -> reader(field.schema())).toArray(Reader[]::new);
  }

  private Reader union(Schema schema) {
    Reader[] branches = schema.getTypes().stream().map(this::reader).toArray(Reader[]::new);
    return in -> branches[in.readIndex()].hash(in);
  }

  private static Reader array(Reader element) {
    return in -> {
      long hash = 0;
      for (long left = in.readArrayStart(); left > 0; left = left > 1 ? left - 1 : in.arrayNext()) {
        hash = Hashes.named(hash, element.hash(in));
      }
      return hash;
    };
  }

  private Reader map(Reader value) {
    return in -> {
      long sum = 0;
      for (long left = in.readMapStart(); left > 0; left = left > 1 ? left - 1 : in.mapNext()) {
        sum += Hashes.named(bytes(in), value.hash(in));
      }
      return sum;
    };
  }

  private Reader record(Schema schema) {
    Reader[] fields = fieldReaders(schema);
    long[] names =
        schema.getFields().stream().mapToLong(field -> Hashes.of(field.name())).toArray();
    return in -> {
      long sum = 0;
      for (int i = 0; i < fields.length; i++) {
        sum += Hashes.named(names[i], fields[i].hash(in));
      }
      return sum;
    };
  }

  private long bytes(Decoder in) throws IOException {
    int length = in.readInt();
    return Hashes.of(read(in, length), length);
  }

  private long decimal(Decoder in, int length, int scale) throws IOException {
    byte[] bytes = read(in, length);
    long unscaled = bytes[0];
    for (int i = 1; i < length; i++) {
      unscaled = (unscaled << 8) | (bytes[i] & 0xFF);
    }
    return Hashes.named(scale, unscaled);
  }

  private byte[] read(Decoder in, int length) throws IOException {
    if (buffer.length < length) {
      buffer = new byte[length];
    }
    in.readFixed(buffer, 0, length);
    return buffer;
  }
}
