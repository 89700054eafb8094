package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.RowEncoder;
import java.io.IOException;
import org.apache.avro.Schema;

/** Gives each row of a batch, encoded, to a writer of whole rows. */
public final class RowByRow implements BatchWriter {
  private final RowEncoder encoder;
  private final RowWriter writer;

  public RowByRow(Schema record, RowWriter writer) {
    encoder = new RowEncoder(record);
    this.writer = writer;
  }

  @Override
  public void accept(Batch rows) throws IOException {
    encoder.forEach(rows, row -> writer.accept(row.bytes()));
  }

  @Override
  public long rows() {
    return writer.rows();
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}
