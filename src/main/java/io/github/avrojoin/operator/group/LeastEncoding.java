package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Projection;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Records;
import java.util.List;
import org.apache.avro.Schema;

/**
 * Keeps some columns that are equal throughout a group. Of values that are stored differently, such
 * as 0.0 and -0.0, it keeps the least bytes.
 */
final class LeastEncoding implements Accumulator {
  private final Projection columns;
  private final RowEncoder encoder;
  private final GroupBytes least = new GroupBytes();
  private final ByteSlice rival = new ByteSlice();
  private final ByteSlice held = new ByteSlice();

  LeastEncoding(Schema record, List<Integer> fields) {
    columns = Projection.of(fields);
    encoder = new RowEncoder(Records.project(record, fields));
  }

  @Override
  public void resize(int groups) {
    least.resize(groups);
  }

  @Override
  public void add(Batch rows, int[] groups) {
    Flat encoded = encoder.encode(columns.apply(rows));
    for (int i = 0; i < rows.size(); i++) {
      offer(groups[i], encoded.get(i, rival));
    }
  }

  private void offer(int group, ByteSlice bytes) {
    if (!bytes.isEmpty() && (!least.has(group) || bytes.compareWith(least.get(group, held)) < 0)) {
      least.set(group, bytes);
    }
  }

  @Override
  public void write(int group, ByteBuilder partial) {
    least.get(group, held).copySizedTo(partial);
  }

  @Override
  public void merge(int group, ByteSlice partial) {
    offer(group, partial.takeSized(rival));
  }

  @Override
  public void finish(Group group, ByteBuilder out) {
    least.get(group.number(), held).copyTo(out);
  }

  @Override
  public long heapBytes() {
    return least.heapBytes();
  }
}
