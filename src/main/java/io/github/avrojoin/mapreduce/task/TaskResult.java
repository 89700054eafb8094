package io.github.avrojoin.mapreduce.task;

import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.output.OutputFile;
import io.github.avrojoin.storage.table.Extent;
import java.io.Serializable;
import java.net.URI;
import java.util.List;
import java.util.Map;

/**
 * What one attempt did. Under Hadoop it is committed with the attempt's files, so a retry or a
 * speculative twin never counts twice.
 *
 * @param job the job's folder
 * @param task as in the names of its last files, such as {@code m-000003}
 * @param reads what was read for each of its splits, by their places
 * @param shuffleBalance the checksums of the records that it sent, less those that it received
 */
public record TaskResult(
    URI job,
    String task,
    Map<Integer, List<SliceRead>> reads,
    List<OutputFile> files,
    long shuffleBalance,
    TaskStats stats)
    implements Serializable {
  /** The folder of a job's output that holds these. */
  static final String FOLDER = "results";

  /** What was read of a slice of some input. */
  public record SliceRead(InputId input, Extent extent) implements Serializable {
    public boolean isOf(InputSlice slice) {
      return input.equals(slice.input()) && extent.isOf(slice.slice());
    }
  }

  public static String pathOf(String task) {
    return FOLDER + "/" + task;
  }
}
