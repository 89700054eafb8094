package io.github.avrojoin.data.row;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificDatumWriter;
import org.apache.avro.specific.SpecificRecord;
import org.apache.avro.util.ClassSecurityValidator;
import org.jspecify.annotations.Nullable;

/** Decodes and encodes the classes that Avro generated, for the jobs that run a user's function. */
public final class SpecificRows<T extends SpecificRecord> {
  private static final Set<String> TRUSTED = ConcurrentHashMap.newKeySet();

  private final SpecificDatumReader<T> reader;
  private final SpecificDatumWriter<T> writer;
  private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
  private final BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(encoded, null);
  private @Nullable BinaryDecoder decoder;

  /** Reads rows of the {@code stored} schema as the class. */
  public SpecificRows(Class<T> type, Schema stored) {
    Schema schema = schemaOf(type);
    SpecificData model = SpecificData.getForClass(type);
    // The aliases of fields apply only between records of one name.
    boolean sameName = stored.getFullName().equals(schema.getFullName());
    reader =
        new SpecificDatumReader<>(
            sameName ? stored : Records.of(schema.getFullName(), Column.of(stored)), schema, model);
    writer = new SpecificDatumWriter<>(schema, model);
  }

  /**
   * The schema of a generated class. Avro refuses to load the classes in it until they are trusted,
   * so this does that too.
   */
  public static synchronized Schema schemaOf(Class<? extends SpecificRecord> type) {
    Schema schema = new SpecificData(type.getClassLoader()).getSchema(type);
    ClassSecurityValidator.ClassSecurityPredicate trusted = ClassSecurityValidator.getGlobal();
    if (!TRUSTED.contains(type.getName())) {
      trust(schema);
      TRUSTED.add(type.getName());
    }
    if (!trusted.isTrusted(type)) {
      ClassSecurityValidator.setGlobal(
          ClassSecurityValidator.composite(
              trusted, candidate -> TRUSTED.contains(candidate.getName())));
    }
    return schema;
  }

  private static void trust(Schema type) {
    switch (type.getType()) {
      case UNION -> type.getTypes().forEach(SpecificRows::trust);
      case ARRAY -> trust(type.getElementType());
      case MAP -> trust(type.getValueType());
      case ENUM, FIXED -> TRUSTED.add(SpecificData.getClassName(type));
      case RECORD -> {
        if (TRUSTED.add(SpecificData.getClassName(type))) {
          type.getFields().forEach(field -> trust(field.schema()));
        }
      }
      default -> {}
    }
  }

  public T decode(ByteSlice row) throws IOException {
    decoder = DecoderFactory.get().binaryDecoder(row.array, row.from, row.length(), decoder);
    return reader.read(null, decoder);
  }

  public ByteSlice encode(T value) throws IOException {
    encoded.reset();
    writer.write(value, encoder);
    return ByteSlice.of(encoded.toByteArray());
  }
}
