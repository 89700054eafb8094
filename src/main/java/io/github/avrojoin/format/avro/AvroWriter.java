package io.github.avrojoin.format.avro;

import io.github.avrojoin.format.RowWriter;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.words.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes encoded rows to a container file. Nothing checks that they fit the schema: that is the
 * caller's promise.
 */
public final class AvroWriter implements RowWriter {
  private final DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>());

  /** Files that share {@code sync} can be joined by appending one's blocks to another. */
  public AvroWriter(
      OutputStream out, Schema schema, Codec codec, UUID sync, @Nullable Bucket bucket)
      throws IOException {
    writer.setCodec(CodecFactory.fromString(Words.of(codec)));
    writer.setFlushOnEveryBlock(false);
    if (bucket != null) {
      bucket.metadata().forEach(writer::setMeta);
    }
    byte[] marker =
        ByteBuffer.allocate(DataFileConstants.SYNC_SIZE)
            .putLong(sync.getMostSignificantBits())
            .putLong(sync.getLeastSignificantBits())
            .array();
    writer.create(schema, out, marker);
  }

  @Override
  public void accept(Span row) throws IOException {
    writer.appendEncoded(ByteBuffer.wrap(row.array, row.from, row.length()));
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
