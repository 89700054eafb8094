package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.expression.Exacts;
import io.github.avrojoin.data.expression.ValueType;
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
    List<Exacts> numbers =
        fields.stream()
            .map(field -> new Exacts(ValueType.of(rows.getFields().get(field).schema())))
            .toList();
    task.scan(
        batch -> {
          for (int i = 0; i < fields.size(); i++) {
            Flat values = batch.column(fields.get(i)).flat();
            for (int row = 0; row < batch.size(); row++) {
              if (!values.nulls[row]) {
                digits.get(i).see(numbers.get(i).get(values, row));
              }
            }
          }
        });
    for (int i = 0; i < fields.size(); i++) {
      task.stats().add(new Of(fields.get(i)), digits.get(i));
    }
  }
}
