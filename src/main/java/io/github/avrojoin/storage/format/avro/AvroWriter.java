package io.github.avrojoin.storage.format.avro;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.storage.format.RowWriter;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.apache.avro.file.DataFileConstants;

/**
 * Writes encoded rows to a container file. Nothing checks that they fit the schema: that is the
 * caller's promise.
 */
final class AvroWriter implements RowWriter {
  private final OutputStream out;
  private final BlockCodec codec;
  private final byte[] marker;
  private final ByteBuilder block = new ByteBuilder();
  private long rows;
  private long earlierRows;

  /** Files that share {@code sync} can be joined by appending one's blocks to another. */
  AvroWriter(OutputStream out, WriteSpec spec) throws IOException {
    this.out = out;
    codec = BlockCodec.named(Display.of(spec.codec()));
    marker =
        ByteBuffer.allocate(DataFileConstants.SYNC_SIZE)
            .putLong(spec.sync().getMostSignificantBits())
            .putLong(spec.sync().getLeastSignificantBits())
            .array();
    out.write(AvroHeader.of(spec, marker));
  }

  @Override
  public void accept(ByteSlice row) throws IOException {
    row.copyTo(block);
    rows++;
    if (block.length() >= DataFileConstants.DEFAULT_SYNC_INTERVAL) {
      writeBlock();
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
