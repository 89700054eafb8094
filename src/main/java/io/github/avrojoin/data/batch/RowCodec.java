package io.github.avrojoin.data.batch;

import java.io.Serializable;
import java.util.function.Function;
import org.apache.avro.Schema;

/**
 * How rows are held as bytes, and shown as batches again. Each function that it gives is for one
 * thread, and each result valid until the next call.
 */
public interface RowCodec extends Serializable {
  Function<Batch, Flat> encoder();

  /** Its batches are spans of the bytes. */
  Function<Flat, Batch> decoder();

  /** Avro's encoding, which suits any rows. */
  record Avro(Schema record) implements RowCodec {
    @Override
    public Function<Batch, Flat> encoder() {
      return new RowEncoder(record)::encode;
    }

    @Override
    public Function<Flat, Batch> decoder() {
      return new EncodedRows(record)::of;
    }
  }
}
