package io.github.avrojoin.joining;

import io.github.avrojoin.testing.AvroFiles;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;

/** Seeded schemas and values of every Avro type. */
final class RandomAvro {
  private static final List<String> SCALARS =
      List.of(
          "'boolean'",
          "'int'",
          "'long'",
          "'float'",
          "'double'",
          "'bytes'",
          "'string'",
          "{'type':'int','logicalType':'date'}",
          "{'type':'int','logicalType':'time-millis'}",
          "{'type':'long','logicalType':'timestamp-micros'}",
          "{'type':'long','logicalType':'local-timestamp-millis'}",
          "{'type':'bytes','logicalType':'decimal','precision':20,'scale':3}");

  private final Random random;
  private int names;

  RandomAvro(Random random) {
    this.random = random;
  }

  /** A type as JSON in single quotes. Its names repeat those of any other instance. */
  String type(int depth) {
    return switch (random.nextInt(depth == 0 ? 1 : 8)) {
      case 1 -> "['null'," + plainType(depth) + "]";
      case 2 -> "[" + plainType(depth) + ",'null']";
      case 3 -> "['int','string',{'type':'array','items':" + type(depth - 1) + "}]";
      default -> plainType(depth);
    };
  }

  private String plainType(int depth) {
    String name = "'T" + names++ + "'";
    return switch (random.nextInt(depth == 0 ? 5 : 9)) {
      case 0 ->
          "{'type':'enum','name':" + name + ",'symbols':['A','B','C" + random.nextInt(3) + "']}";
      case 1 -> "{'type':'fixed','name':" + name + ",'size':" + random.nextInt(1, 5) + "}";
      case 5 -> "{'type':'array','items':" + type(depth - 1) + "}";
      case 6 -> "{'type':'map','values':" + type(depth - 1) + "}";
      case 7 ->
          "{'type':'record','name':%s,'fields':[{'name':'a','type':%s},{'name':'b','type':'null'}]}"
              .formatted(name, type(depth - 1));
      case 8 ->
          "{'type':'record','name':%s,'fields':[{'name':'a','type':%s},{'name':'next','type':['null',%s]}]}"
              .formatted(name, type(0), name);
      default -> SCALARS.get(random.nextInt(SCALARS.size()));
    };
  }

  Object value(Schema type) {
    return switch (type.getType()) {
      case NULL -> null;
      case BOOLEAN -> random.nextBoolean();
      case INT -> random.nextInt() >> random.nextInt(32);
      case LONG -> random.nextLong() >> random.nextInt(64);
      case FLOAT -> Float.intBitsToFloat(random.nextInt());
      case DOUBLE -> Double.longBitsToDouble(random.nextLong());
      case BYTES -> ByteBuffer.wrap(bytes(random.nextInt(1, 8)));
      case STRING ->
          List.of("", "plain", "名称", "a,\"b\"\n", "😀".repeat(20)).get(random.nextInt(5));
      case FIXED -> new GenericData.Fixed(type, bytes(type.getFixedSize()));
      case ENUM -> new GenericData.EnumSymbol(type, type.getEnumSymbols().get(random.nextInt(3)));
      case UNION -> value(type.getTypes().get(random.nextInt(type.getTypes().size())));
      case ARRAY ->
          Stream.generate(() -> value(type.getElementType())).limit(random.nextInt(3)).toList();
      case MAP ->
          random.nextBoolean()
              ? Map.of()
              : Collections.singletonMap("k", value(type.getValueType()));
      case RECORD ->
          AvroFiles.row(
              type, type.getFields().stream().map(field -> value(field.schema())).toArray());
    };
  }

  private byte[] bytes(int size) {
    byte[] bytes = new byte[size];
    random.nextBytes(bytes);
    return bytes;
  }
}
