package io.github.avrojoin.data.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** Decodes a value through Avro's schema resolution, and encodes it again. */
public final class Resolution implements Recoder {
  private final GenericDatumReader<Object> reader;
  private final GenericDatumWriter<Object> writer;
  private final ByteArrayOutputStream encoded = new ByteArrayOutputStream();
  private final BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(encoded, null);
  private final CharsetDecoder utf8 = UTF_8.newDecoder();
  private @Nullable BinaryDecoder decoder;

  public Resolution(Schema from, Schema to) {
    reader =
        new GenericDatumReader<>(from, to, new GenericData().setFastReaderEnabled(false)) {
          // A file's schema must not decide which classes are loaded.
          @Override
          protected Class<?> findStringClass(Schema schema) {
            return CharSequence.class;
          }

          // Avro promotes any bytes to a string.
          @Override
          protected Object readString(Object old, Decoder in) throws IOException {
            Utf8 text = in.readString(null);
            try {
              utf8.decode(ByteBuffer.wrap(text.getBytes(), 0, text.getByteLength()));
            } catch (CharacterCodingException e) {
              throw new AvroRuntimeException(
                  "bytes that are not UTF-8 cannot be read as a string; give the field the type"
                      + " bytes",
                  e);
            }
            return text;
          }

          @Override
          protected Object newMap(Object old, int size) {
            return new LinkedHashMap<>();
          }
        };
    writer = new GenericDatumWriter<>(to);
  }

  /** The encoded default of a field that has one, else its null. */
  public static byte[] encodedDefault(Schema.Field field) {
    if (!field.hasDefaultValue()) {
      return Types.encodedNull(field.schema());
    }
    Schema none = Schema.createRecord("avrojoin.Default", null, null, false, List.of());
    Schema one = Records.of(none.getFullName(), List.of(Column.of(field)));
    ByteBuilder out = new ByteBuilder();
    new Resolution(none, one).recode(new ByteSlice(), out);
    return out.toArray();
  }

  @Override
  public void recode(ByteSlice value, ByteBuilder out) {
    decoder = DecoderFactory.get().binaryDecoder(value.array, value.from, value.length(), decoder);
    encoded.reset();
    try {
      writer.write(reader.read(null, decoder), encoder);
    } catch (IOException | AvroRuntimeException e) {
      throw new MalformedRowException("a value does not fit the table's schema: " + e.getMessage());
    }
    out.add(encoded.toByteArray());
  }
}
