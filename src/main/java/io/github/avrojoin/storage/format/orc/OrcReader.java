package io.github.avrojoin.storage.format.orc;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.RowReader;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Reads the wanted columns of the stripes that start within a slice. */
final class OrcReader implements RowReader {
  private final Slice slice;
  private final FSDataInputStream in;
  private final Schema schema;
  private final RecordReader stripes;
  private final VectorizedRowBatch batch;
  private final Vectors.Encoder[] fields;
  private final Row row;
  private final ByteBuilder encoded = new ByteBuilder();
  private final long rows;
  private final long bytes;
  private long rowsRead;
  private int next;
  private boolean ended;

  OrcReader(Slice slice, ScanRequest request, FSDataInputStream in) throws IOException {
    this.slice = slice;
    this.in = in;
    schema = Records.project(slice.file().layout().schema(), request.columns());
    row = new Row(schema);
    Reader file = OrcLayout.open(in, slice.file().length());
    TypeDescription root = file.getSchema();
    boolean[] included = new boolean[root.getMaximumId() + 1];
    included[0] = true;
    batch = root.createRowBatch();
    fields = new Vectors.Encoder[request.columns().size()];
    for (int i = 0; i < fields.length; i++) {
      int column = request.columns().get(i);
      TypeDescription type = root.getChildren().get(column);
      Arrays.fill(included, type.getId(), type.getMaximumId() + 1, true);
      fields[i] =
          Vectors.encoder(type, batch.cols[column], new Vectors.Target("", schema).field(i));
    }
    List<StripeInformation> own =
        file.getStripes().stream()
            .filter(stripe -> stripe.getOffset() >= slice.from() && stripe.getOffset() < slice.to())
            .toList();
    rows = own.stream().mapToLong(StripeInformation::getNumberOfRows).sum();
    bytes = own.stream().mapToLong(StripeInformation::getLength).sum();
    stripes = file.rows(file.options().range(slice.from(), slice.length()).include(included));
  }

  @Override
  public @Nullable Row next() {
    try {
      if (next >= batch.size) {
        next = 0;
        ended = !stripes.nextBatch(batch);
        if (ended && rowsRead != rows) {
          throw new IOException("its stripes do not hold the rows that they claim");
        } else if (ended) {
          return null;
        }
      }
      encoded.clear();
      for (int i = 0; i < fields.length; i++) {
        row.starts()[i] = encoded.length();
        fields[i].encode(next, encoded);
      }
      next++;
      rowsRead++;
      return row.wrapWritten(encoded);
    } catch (Problem e) {
      throw new RowFault(slice.file().name(), 0, 0, e.message());
    } catch (IOException | RuntimeException e) {
      throw OrcLayout.corrupt(slice.file().name(), e);
    }
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long start() {
    return slice.from();
  }

  @Override
  public long position() {
    return ended ? slice.to() : slice.from();
  }

  @Override
  public long consumed() {
    return (long) ((double) bytes * rowsRead / Math.max(1, rows));
  }

  @Override
  public void close() throws IOException {
    try (in) {
      stripes.close();
    }
  }
}
