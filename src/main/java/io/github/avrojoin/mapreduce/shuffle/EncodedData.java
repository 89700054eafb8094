package io.github.avrojoin.mapreduce.shuffle;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * The Avro data model of the shuffle, in which a datum is its own encoding. What goes over the wire
 * is exactly what a stock writer would send for the job's schema, but nothing is decoded at either
 * end.
 */
public final class EncodedData extends GenericData {
  public EncodedData(ClassLoader loader) {
    super(loader);
  }

  @Override
  public DatumWriter<ByteSlice> createDatumWriter(Schema schema) {
    return new DatumWriter<>() {
      @Override
      public void setSchema(Schema ignored) {}

      @Override
      public void write(ByteSlice value, Encoder out) throws IOException {
        out.writeFixed(value.array, value.from, value.length());
      }
    };
  }

  @Override
  public DatumReader<ByteSlice> createDatumReader(Schema written, Schema wanted) {
    return new DatumReader<>() {
      @Override
      public void setSchema(Schema ignored) {}

      @Override
      public ByteSlice read(@Nullable ByteSlice reuse, Decoder in) throws IOException {
        // Hadoop hands the deserializer a buffer that holds this one value.
        int size = ((BinaryDecoder) in).inputStream().available();
        byte[] value = new byte[size + Flat.SPARE_BYTES];
        in.readFixed(value, 0, size);
        return new ByteSlice().set(value, 0, size);
      }
    };
  }
}
