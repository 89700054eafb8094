package io.github.avrojoin.storage.format.orc;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/** Reads the wanted columns of the stripes that start within a slice. */
final class OrcReader implements BatchReader {
  private final Slice slice;
  private final FSDataInputStream in;
  private final Schema schema;
  private final Reader file;
  private final boolean[] included;
  private final IntPredicate isRuledOut;
  private final VectorizedRowBatch vectors;
  private final Fillers.Filler[] fillers;
  private final Flat[] columns;
  private final Batch batch;
  private int nextStripe;
  private @Nullable RecordReader stripe;
  private long stripeBytes;
  private long stripeRows;
  private long rowsLeft;
  private int nextRow;
  private long bytesBegun;
  private long skippedRows;
  private boolean ended;

  OrcReader(Slice slice, ScanRequest request, FSDataInputStream in) throws IOException {
    this.slice = slice;
    this.in = in;
    Schema whole = slice.file().layout().schema();
    schema = Records.project(whole, request.columns());
    // The reader of each stripe closes the stream that it is given.
    file =
        OrcLayout.open(
            new FSDataInputStream(in) {
              @Override
              public void close() {}
            },
            slice.file().length());
    isRuledOut = StripeFilter.of(request.predicates(), whole, file);
    TypeDescription root = file.getSchema();
    included = new boolean[root.getMaximumId() + 1];
    included[0] = true;
    vectors = root.createRowBatch();
    fillers = new Fillers.Filler[request.columns().size()];
    columns = new Flat[fillers.length];
    batch = new Batch(fillers.length);
    for (int i = 0; i < fillers.length; i++) {
      int column = request.columns().get(i);
      TypeDescription type = root.getChildren().get(column);
      Arrays.fill(included, type.getId(), type.getMaximumId() + 1, true);
      fillers[i] = Fillers.of(type, vectors.cols[column], new Vectors.Target("", schema).field(i));
      columns[i] = new Flat();
      batch.set(i, columns[i]);
    }
  }

  @Override
  public @Nullable Batch next() {
    try {
      if (nextRow >= vectors.size && !nextVectors()) {
        ended = true;
        return null;
      }
      int rows = Math.min(Batch.rowsFor(fillers.length), vectors.size - nextRow);
      for (int i = 0; i < fillers.length; i++) {
        fillers[i].fill(nextRow, rows, columns[i]);
        rows = columns[i].size();
      }
      for (Flat column : columns) {
        column.truncate(rows);
      }
      nextRow += rows;
      rowsLeft -= rows;
      return batch.reset(rows);
    } catch (Problem e) {
      throw new RowFault(slice.file().name(), 0, 0, e.message());
    } catch (IOException | RuntimeException e) {
      throw OrcLayout.corrupt(slice.file().name(), e);
    }
  }

  private boolean nextVectors() throws IOException {
    nextRow = 0;
    while (stripe == null || !stripe.nextBatch(vectors)) {
      if (rowsLeft != 0) {
        throw new IOException("its stripes do not hold the rows that they claim");
      }
      closeStripe();
      if (!openStripe()) {
        return false;
      }
    }
    return true;
  }

  private boolean openStripe() throws IOException {
    while (nextStripe < file.getStripes().size()) {
      int number = nextStripe++;
      StripeInformation next = file.getStripes().get(number);
      if (next.getOffset() < slice.from() || next.getOffset() >= slice.to()) {
        continue;
      }
      bytesBegun += next.getLength();
      if (next.getNumberOfRows() == 0 || isRuledOut.test(number)) {
        skippedRows += next.getNumberOfRows();
        continue;
      }
      stripeBytes = next.getLength();
      stripeRows = next.getNumberOfRows();
      rowsLeft = stripeRows;
      stripe = file.rows(file.options().range(next.getOffset(), 1).include(included));
      return true;
    }
    return false;
  }

  private void closeStripe() throws IOException {
    RecordReader open = stripe;
    stripe = null;
    if (open != null) {
      open.close();
    }
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long skippedRows() {
    return skippedRows;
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
    return bytesBegun - (long) ((double) stripeBytes * rowsLeft / Math.max(1, stripeRows));
  }

  @Override
  public void close() throws IOException {
    try (in) {
      closeStripe();
    }
  }
}
