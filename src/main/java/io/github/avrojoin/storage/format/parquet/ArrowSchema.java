package io.github.avrojoin.storage.format.parquet;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The schema that Arrow keeps in a footer, for what Parquet's types do not say: zones, durations,
 * categories and extensions. The slots and codes are those of Arrow's Schema.fbs and Message.fbs.
 */
record ArrowSchema(List<ArrowField> fields, Map<String, String> metadata) implements Serializable {
  static final String KEY = "ARROW:schema";
  private static final int CONTINUATION = -1;
  private static final int VERSION_5 = 4;
  private static final int SCHEMA_MESSAGE = 1;

  /** Empty if the footer has none that can be read. */
  static Optional<ArrowSchema> in(Map<String, String> properties) {
    try {
      return Optional.ofNullable(properties.get(KEY)).map(ArrowSchema::parse);
    } catch (RuntimeException damaged) {
      return Optional.empty();
    }
  }

  private static ArrowSchema parse(String base64) {
    ByteBuffer bytes =
        ByteBuffer.wrap(Base64.getDecoder().decode(base64)).order(ByteOrder.LITTLE_ENDIAN);
    if (bytes.getInt() == CONTINUATION) {
      bytes.getInt();
    }
    FlatBuffers.Table schema =
        FlatBuffers.Table.root(bytes.slice().order(ByteOrder.LITTLE_ENDIAN)).table(2).orElseThrow();
    Map<String, String> metadata = new LinkedHashMap<>();
    ArrowField.pairs(schema.tables(2))
        .forEach((key, value) -> metadata.put(ArrowField.decoded(key), ArrowField.decoded(value)));
    return new ArrowSchema(ArrowField.read(schema.tables(1), new HashSet<>(), 0), metadata);
  }

  Optional<ArrowField> field(String name) {
    return fields.stream().filter(field -> field.name().equals(name)).findFirst();
  }

  String encoded() {
    Map<String, String> raw = new LinkedHashMap<>();
    metadata.forEach((key, value) -> raw.put(ArrowField.encoded(key), ArrowField.encoded(value)));
    byte[] message =
        FlatBuffers.write(
            Map.of(
                0,
                VERSION_5,
                1,
                SCHEMA_MESSAGE,
                2,
                Map.of(
                    1,
                    fields.stream().map(ArrowField::table).toList(),
                    2,
                    ArrowField.tables(raw))));
    return Base64.getEncoder()
        .encodeToString(
            ByteBuffer.allocate(Long.BYTES + message.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(CONTINUATION)
                .putInt(message.length)
                .put(message)
                .array());
  }
}
