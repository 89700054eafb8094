package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.mapreduce.shuffle.ShuffleWriter;
import io.github.avrojoin.storage.output.PartQueue;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What a task needs of the runner that it runs under: Hadoop, or the threads of this process. */
public interface TaskHost {
  Configuration conf();

  /** The folder for the attempt's files. */
  Path folder() throws IOException;

  /** Where the parts of the result go, if they are combined into one file as they come. */
  default @Nullable PartQueue resultParts() {
    return null;
  }

  /** Whether the driver and the tasks of later jobs can see this task's heap. */
  boolean sharesHeap();

  /** The next split that a mapper is to read; null after its last. */
  @Nullable Split nextSplit(Task task) throws IOException;

  /** A mapper's way to the reducers. */
  ShuffleWriter.Transport shuffle();

  /** Says that the task is alive. */
  default void keepAlive() {}

  /** Says that so many more bytes of the input have been read. */
  void advance(long bytes) throws IOException;

  /** Shows a count on the runner's own pages, if it has any. */
  default void count(String name, long more) {}
}
