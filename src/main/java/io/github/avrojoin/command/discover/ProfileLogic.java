package io.github.avrojoin.command.discover;

import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import io.github.avrojoin.operator.stats.TaskStats;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.avro.Schema;

/** Looks at every value of a table. */
public record ProfileLogic(Schema rows, Set<String> untyped, ValueFormat valueFormat)
    implements TaskLogic {
  private static final int MOST_HASHES = 4096;

  /** So that a wide table needs no more memory, and gets rougher counts instead. */
  private static final int HASHES_OF_ALL_COLUMNS = 200_000;

  /** The profile of the column at a position. */
  public record Of(int field) implements TaskStats.Statistic<ColumnProfile> {}

  @Override
  public void map(Task task) throws IOException {
    List<Column> columns = Column.of(rows);
    List<Consumer<Row>> observers = new ArrayList<>();
    for (Column column : columns) {
      ColumnProfile profile =
          new ColumnProfile(
              Math.max(32, Math.min(MOST_HASHES, HASHES_OF_ALL_COLUMNS / columns.size())));
      task.stats().add(new Of(observers.size()), profile);
      observers.add(
          profile.observer(rows, observers.size(), untyped.contains(column.name()), valueFormat));
    }
    RowEncoder encoder = new RowEncoder(rows);
    task.scan(
        batch ->
            encoder.forEach(
                batch,
                row -> {
                  for (Consumer<Row> observer : observers) {
                    observer.accept(row);
                  }
                }));
  }
}
