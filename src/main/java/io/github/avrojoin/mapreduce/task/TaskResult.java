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
 * What one attempt did. It is committed with the attempt's files, so a retry or a speculative twin
 * never counts twice.
 *
 * @param job the job's folder
 * @param task as in the names of its files, such as {@code m-000003}
 * @param extents what was read of each slice, by input
 * @param shuffleBalance the checksums of the records that it sent, less those that it received
 */
public record TaskResult(
    URI job,
    String task,
    Map<InputId, List<Extent>> extents,
    List<OutputFile> files,
    long shuffleBalance,
    TaskStats stats)
    implements Serializable {
  /** The folder of a job's output that holds these. */
  static final String FOLDER = "results";

  public static String pathOf(String task) {
    return FOLDER + "/" + task;
  }
}
