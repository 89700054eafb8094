package io.github.avrojoin.storage.format.avro;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.storage.format.BatchWriter;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.avro.file.DataFileConstants;

/**
 * Writes a container file. Nothing checks that spans fit the schema: that is the caller's promise.
 */
final class AvroWriter implements BatchWriter {
  private final OutputStream out;
  private final BlockCodec codec;
  private final byte[] marker;
  private final ByteBuilder block = new ByteBuilder();
  private final RowEncoder encoder;
  private long rows;
  private long earlierRows;

  /** Files that share {@code sync} can be joined by appending one's blocks to another. */
  AvroWriter(OutputStream out, WriteSpec spec) throws IOException {
    this.out = out;
    encoder = new RowEncoder(spec.schema());
    codec = BlockCodec.named(Display.of(spec.codec()));
    marker =
        ByteBuffer.allocate(DataFileConstants.SYNC_SIZE)
            .putLong(spec.sync().getMostSignificantBits())
            .putLong(spec.sync().getLeastSignificantBits())
            .array();
    out.write(AvroHeader.of(spec, marker));
  }

  @Override
  public void accept(Batch batch) throws IOException {
    Flat encoded = encoder.encodeInOrder(batch);
    for (int from = 0, to; from < batch.size(); from = to) {
      int full = encoded.starts[from] + DataFileConstants.DEFAULT_SYNC_INTERVAL - block.length();
      for (to = from + 1; to < batch.size() && encoded.starts[to] < full; ) {
        to++;
      }
      block.add(encoded.bytes, encoded.starts[from], encoded.ends[to - 1]);
      rows += to - from;
      if (block.length() >= DataFileConstants.DEFAULT_SYNC_INTERVAL) {
        writeBlock();
      }
    }
  }

  private void writeBlock() throws IOException {
    ByteSlice stored = block.slice();
    codec.compress(stored);
    ByteBuilder head = new ByteBuilder();
    head.addLong(rows);
    head.addLong(stored.length());
    out.write(head.array(), 0, head.length());
    out.write(stored.array, stored.from, stored.length());
    out.write(marker);
    block.clear();
    earlierRows += rows;
    rows = 0;
  }

  @Override
  public long rows() {
    return earlierRows + rows;
  }

  @Override
  public void close() throws IOException {
    try (out) {
      if (rows > 0) {
        writeBlock();
      }
    }
  }
}
