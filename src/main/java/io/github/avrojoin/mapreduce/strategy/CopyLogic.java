package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.mapreduce.task.Task;
import io.github.avrojoin.mapreduce.task.TaskLogic;
import java.io.IOException;

/** Writes a table's rows as they are: the whole of a conversion. */
public record CopyLogic() implements TaskLogic {

  @Override
  public void map(Task task) throws IOException {
    task.scan(task.outputs().result());
  }
}
