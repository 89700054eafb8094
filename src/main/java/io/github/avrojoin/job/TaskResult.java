package io.github.avrojoin.job;

import io.github.avrojoin.format.FileVersion;
import io.github.avrojoin.table.Extent;
import java.io.Serializable;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What one attempt did. It is committed with the attempt's files, so a retry or a speculative twin
 * never counts twice.
 *
 * @param job the job's folder
 * @param task as in the names of its files, such as {@code m-000003}
 * @param extents what was read of each piece, by input
 * @param shuffleBalance the checksums of the records that it sent, less those that it received
 */
record TaskResult(
    URI job,
    String task,
    Map<Integer, List<Extent>> extents,
    List<OutputFile> files,
    long shuffleBalance,
    Notes notes)
    implements Serializable {
  /** The folder of a job's output that holds these. */
  static final String FOLDER = "results";

  /**
   * A file that an attempt wrote.
   *
   * @param relative its path below the channel's folder
   */
  record OutputFile(String channel, String relative, FileVersion version, long rows)
      implements Serializable {}

  static String taskName(boolean map, int index) {
    return String.format(Locale.ROOT, "%s-%06d", map ? "m" : "r", index);
  }

  static String pathOf(String task) {
    return FOLDER + "/" + task;
  }
}
