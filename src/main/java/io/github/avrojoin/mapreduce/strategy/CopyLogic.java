package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.RowSink;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.SliceReader;
import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import java.io.IOException;
import java.util.List;

/**
 * Writes a table's rows as they are: the whole of a conversion, since readers and writers share one
 * encoding.
 */
public record CopyLogic() implements TaskLogic {
  @Override
  public void map(Task task, List<InputSlice> split) throws IOException {
    RowSink result = task.outputs().result();
    for (InputSlice inputSlice : split) {
      SliceReader rows = task.open(inputSlice);
      for (Row row = rows.next(); row != null; row = rows.next()) {
        result.accept(row.bytes());
      }
    }
  }
}
