package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.expression.Values;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Mergeable;
import io.github.avrojoin.mapreduce.job.JobRequest;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * Finds how many digits the values of some columns of exact numbers have.
 *
 * @param fields their positions in {@code rows}
 */
public record DigitsLogic(Schema rows, List<Integer> fields) implements TaskLogic {
  private record Of(int field) implements TaskStats.Statistic<Digits> {}

  /** The most digits before the point, and after it. */
  public static final class Digits implements Mergeable<Digits> {
    private static final long serialVersionUID = 1L;
    private int whole;
    private int scale;

    public int whole() {
      return whole;
    }

    public int scale() {
      return scale;
    }

    private void see(BigDecimal value) {
      whole = Math.max(whole, value.signum() == 0 ? 0 : value.precision() - value.scale());
      scale = Math.max(scale, value.scale());
    }

    @Override
    public void merge(Digits other) {
      whole = Math.max(whole, other.whole);
      scale = Math.max(scale, other.scale);
    }
  }

  /** Those of each field, in order. */
  public List<Digits> run(SourceTable table, JobRunner runner) throws IOException {
    TaskStats stats =
        runner
            .run(new JobRequest("measure the computed numbers", this).reading(InputId.ONLY, table))
            .stats();
    return fields.stream().map(field -> stats.find(new Of(field)).orElseGet(Digits::new)).toList();
  }

  @Override
  public void map(Task task) throws IOException {
    List<Digits> digits = Stream.generate(Digits::new).limit(fields.size()).toList();
    List<Values.Decoder> decoders =
        fields.stream().map(field -> Values.decoder(rows.getFields().get(field).schema())).toList();
    ByteSlice in = new ByteSlice();
    RowEncoder encoder = new RowEncoder(rows);
    task.scan(
        batch ->
            encoder.forEach(
                batch,
                row -> {
                  for (int i = 0; i < fields.size(); i++) {
                    if (decoders.get(i).take(row.from(fields.get(i), in))
                        instanceof BigDecimal value) {
                      digits.get(i).see(value);
                    }
                  }
                }));
    for (int i = 0; i < fields.size(); i++) {
      task.stats().add(new Of(fields.get(i)), digits.get(i));
    }
  }
}
