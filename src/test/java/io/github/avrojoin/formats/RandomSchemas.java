package io.github.avrojoin.formats;

import io.github.avrojoin.testing.AvroFiles;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;

/** Makes nested schemas, and rows of them, from a seed. */
final class RandomSchemas {
  private static final List<String> FLAT =
      List.of(
          "'boolean'",
          "'int'",
          "'long'",
          "'float'",
          "'double'",
          "'string'",
          "'bytes'",
          "{'type':'int','logicalType':'date'}",
          "{'type':'long','logicalType':'timestamp-micros'}",
          "{'type':'bytes','logicalType':'decimal','precision':9,'scale':2}",
          "{'type':'bytes','logicalType':'decimal','precision':30,'scale':4}");

  private final Random random;
  private int records;

  private int flatTypes = FLAT.size();

  RandomSchemas(long seed) {
    random = new Random(seed);
  }

  RandomSchemas withoutDecimals() {
    flatTypes -= 2;
    return this;
  }

  Schema record(int depth) {
    List<Schema.Field> fields = new ArrayList<>();
    for (int i = random.nextInt(3) + 2 * depth; i >= 0; i--) {
      fields.add(new Schema.Field("f" + i, type(depth)));
    }
    return Schema.createRecord("R" + records++, null, null, false, fields);
  }

  private Schema type(int depth) {
    Schema type =
        switch (depth == 0 ? -1 : random.nextInt(6)) {
          case 0 -> record(depth - 1);
          case 1 -> Schema.createArray(type(depth - 1));
          case 2 -> Schema.createMap(type(depth - 1));
          default -> AvroFiles.type(FLAT.get(random.nextInt(flatTypes)));
        };
    return random.nextBoolean() ? Schema.createUnion(Schema.create(Schema.Type.NULL), type) : type;
  }

  List<GenericRecord> rows(Schema record, int count) {
    return Stream.generate(() -> (GenericRecord) value(record)).limit(count).toList();
  }

  private Object value(Schema type) {
    return switch (type.getType()) {
      case UNION -> random.nextInt(3) == 0 ? null : value(type.getTypes().get(1));
      case RECORD ->
          AvroFiles.row(
              type, type.getFields().stream().map(field -> value(field.schema())).toArray());
      case ARRAY ->
          Stream.generate(() -> value(type.getElementType())).limit(random.nextInt(4)).toList();
      case MAP -> {
        Map<String, Object> map = new HashMap<>();
        IntStream.range(0, random.nextInt(3))
            .forEach(i -> map.put("k" + i, value(type.getValueType())));
        yield map;
      }
      case BOOLEAN -> random.nextBoolean();
      case INT -> random.nextInt(-100_000, 100_000);
      case LONG -> random.nextLong() >> random.nextInt(8, 64);
      case FLOAT -> random.nextFloat();
      case DOUBLE -> random.nextInt(50) == 0 ? Double.NaN : random.nextGaussian();
      case BYTES -> ByteBuffer.wrap(BigInteger.valueOf(random.nextInt() >> 3).toByteArray());
      default -> List.of("", "名\"\n", "x" + random.nextInt(500)).get(random.nextInt(3));
    };
  }
}
