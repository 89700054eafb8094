package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.mapreduce.shuffle.ShuffleReader;
import java.io.IOException;
import java.io.Serializable;

/** What the tasks of one job do. It travels to them serialized. */
public interface TaskLogic extends Serializable {
  /** Reads all the splits that the task is given. */
  void map(Task task) throws IOException;

  /** The part of the time that the mappers take, in a job with reducers. */
  default double mapShare() {
    return 0.5;
  }

  /** Takes what the mappers sent to this reducer, in order. */
  default void reduce(Task task, ShuffleReader input) throws IOException {
    throw new UnsupportedOperationException("a map-only job");
  }
}
