package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.TaskResult;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.output.OutputFile;
import io.github.avrojoin.storage.output.TaskOutputs;
import io.github.avrojoin.storage.publish.FileMoves;
import io.github.avrojoin.storage.publish.PartCombiner;
import io.github.avrojoin.storage.table.Extent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Proves what a runner's word for success does not: that each planned split was read whole by one
 * committed attempt, that the reducers received what the mappers sent, and that the job's folder
 * holds exactly the files that its tasks reported.
 */
final class JobAudit {
  private final Path folder;
  private final Configuration conf;
  private final JobResult total = new JobResult();
  private final Set<String> reported = new HashSet<>();

  /** In the order of their names, which is that of the tasks or of the buckets. */
  private final Map<String, Map.Entry<String, PartCombiner.Part>> parts = new TreeMap<>();

  private final Map<String, Long> rowsInFiles = new HashMap<>();

  /** By input, in the order of the rows. */
  private final Map<InputId, List<Extent>> extents = new LinkedHashMap<>();

  private long shuffleBalance;

  JobAudit(
      JobRequest request,
      List<List<InputSlice>> splits,
      List<TaskResult> results,
      Path folder,
      Configuration conf)
      throws IOException {
    this.folder = folder;
    this.conf = conf;
    Map<Integer, List<TaskResult.SliceRead>> reads = new HashMap<>();
    for (TaskResult result : results) {
      result
          .reads()
          .forEach(
              (split, read) ->
                  require(
                      split < splits.size() && reads.put(split, new ArrayList<>(read)) == null,
                      "task " + result.task() + " read more than its split"));
      add(result);
    }
    for (int split = 0; split < splits.size(); split++) {
      check(
          TaskOutputs.taskName(true, split),
          splits.get(split),
          reads.getOrDefault(split, new ArrayList<>()));
    }
    if (request.groups != null) {
      // A file's slices may then lie in any splits.
      extents
          .values()
          .forEach(
              read ->
                  read.sort(Comparator.comparing(Extent::file).thenComparingLong(Extent::from)));
    }
    parts.values().forEach(part -> total.add(part.getKey(), part.getValue()));
    request.resultPipe().ifPresent(pipe -> rowsInFiles.put(Channel.RESULT, pipe.rowsOfAttempt()));
    require(shuffleBalance == 0, "the reducers did not receive what the mappers sent");
    for (String channel : request.sink.channels().keySet()) {
      require(
          total.stats().rowsWritten(channel) == rowsInFiles.getOrDefault(channel, 0L),
          "the files of the " + channel + " do not hold the rows that were counted");
    }
    request.inputs.forEach(
        (input, table) ->
            table
                .knownRows()
                .ifPresent(
                    rows ->
                        require(
                            rows == total.stats().scanCounts(input).rows(),
                            "the rows of " + table.name() + " did not all reach the next job")));
    for (String file : FileMoves.filesBelow(folder, conf)) {
      require(
          reported.contains(file),
          "no task wrote " + FileSystems.shown(FileSystems.child(folder, file)));
    }
    for (WorkFile file : request.sideFiles) {
      file.requireUnchanged(conf);
    }
  }

  private void check(String task, List<InputSlice> split, List<TaskResult.SliceRead> unclaimed) {
    for (InputSlice inputSlice : split) {
      int place = 0;
      while (place < unclaimed.size() && !unclaimed.get(place).isOf(inputSlice)) {
        place++;
      }
      require(
          place < unclaimed.size() && unclaimed.get(place).extent().isWhole(),
          "task " + task + " did not read all of its part of " + inputSlice.slice().file().name());

      extents
          .computeIfAbsent(inputSlice.input(), absent -> new ArrayList<>())
          .add(unclaimed.remove(place).extent());
    }
    require(unclaimed.isEmpty(), "task " + task + " read more than its split");
  }

  private void add(TaskResult result) throws IOException {
    reported.add(TaskResult.pathOf(result.task()));
    for (OutputFile file : result.files()) {
      String relative = file.channel() + "/" + file.relative();
      WorkFile committed =
          new WorkFile(FileSystems.child(folder, relative).toUri(), file.version());
      committed.requireUnchanged(conf);
      require(reported.add(relative), "two tasks wrote " + relative);
      rowsInFiles.merge(file.channel(), file.rows(), Long::sum);
      parts.put(
          relative, Map.entry(file.channel(), new PartCombiner.Part(committed, file.relative())));
    }

    shuffleBalance += result.shuffleBalance();
    total.stats().merge(result.stats());
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw failure(otherwise, folder);
    }
  }

  static Problem failure(String finding, Path folder) {
    return Problem.failed(
        "Nothing was published, since "
            + Display.visible(finding)
            + ". Did something change the work files in "
            + FileSystems.shown(folder.getParent())
            + "?");
  }

  /** The files in which some slice did not start where the one before it ended. */
  Set<String> brokenChains() {
    Set<String> broken = new HashSet<>();
    for (List<Extent> ordered : extents.values()) {
      for (int i = 1; i < ordered.size(); i++) {
        Extent before = ordered.get(i - 1);
        if (before.file().equals(ordered.get(i).file()) && !before.isFollowedBy(ordered.get(i))) {
          broken.add(before.file());
        }
      }
    }
    return broken;
  }

  /** For each table with copies of its header among the rows, how many were passed over. */
  List<Message> notices() {
    List<Message> notices = new ArrayList<>();
    for (List<Extent> ordered : extents.values()) {
      List<String> files =
          ordered.stream()
              .filter(extent -> extent.repeatedHeaders() > 0)
              .map(Extent::file)
              .distinct()
              .toList();
      if (!files.isEmpty()) {
        notices.add(
            Message.of(
                "{}{}: passed over {}. --repeated-headers keep reads such lines as rows.",
                Display.visible(files.get(0)),
                files.size() > 1 ? " and " + Display.count(files.size() - 1, "more file") : "",
                Display.count(
                    ordered.stream().mapToLong(Extent::repeatedHeaders).sum(), "repeated header")));
      }
    }
    return notices;
  }

  JobResult result() {
    return total;
  }
}
