package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.mapreduce.task.InputSlice;
import io.github.avrojoin.mapreduce.task.JavaSerialization;
import io.github.avrojoin.mapreduce.task.TaskResult;
import io.github.avrojoin.operator.stats.InputId;
import io.github.avrojoin.storage.output.OutputFile;
import io.github.avrojoin.storage.output.TaskOutputs;
import io.github.avrojoin.storage.publish.FileMoves;
import io.github.avrojoin.storage.publish.PartCombiner;
import io.github.avrojoin.storage.table.Extent;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.ObjectStreamException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Proves what Hadoop's word for success does not: that each planned split was read whole by one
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

  JobAudit(JobRequest request, List<List<InputSlice>> splits, Path folder, Configuration conf)
      throws IOException {
    this.folder = folder;
    this.conf = conf;
    for (int map = 0; map < splits.size(); map++) {
      add(TaskOutputs.taskName(true, map), splits.get(map));
    }
    for (int reduce = 0; reduce < request.reducers; reduce++) {
      add(TaskOutputs.taskName(false, reduce), List.of());
    }
    parts.values().forEach(part -> total.add(part.getKey(), part.getValue()));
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

  private void add(String task, List<InputSlice> split) throws IOException {
    TaskResult result = read(task);
    Map<InputId, List<Extent>> unclaimed = new HashMap<>();
    result.extents().forEach((input, read) -> unclaimed.put(input, new ArrayList<>(read)));
    for (InputSlice inputSlice : split) {
      List<Extent> read = unclaimed.getOrDefault(inputSlice.input(), List.of());
      Optional<Extent> extent =
          read.stream().filter(each -> each.isOf(inputSlice.slice())).findFirst();
      require(
          extent.filter(Extent::isWhole).isPresent(),
          "task " + task + " did not read all of its part of " + inputSlice.slice().file().name());
      read.remove(extent.orElseThrow());
      extents.computeIfAbsent(inputSlice.input(), absent -> new ArrayList<>()).add(extent.get());
    }
    require(
        unclaimed.values().stream().allMatch(List::isEmpty),
        "task " + task + " read more than its split");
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

  private TaskResult read(String task) throws IOException {
    Path file = FileSystems.child(folder, TaskResult.pathOf(task));
    reported.add(TaskResult.pathOf(task));
    TaskResult result;
    try {
      result = JavaSerialization.read(FileSystems.open(file, conf), TaskResult.class, conf);
    } catch (FileNotFoundException e) {
      throw failure("task " + task + " has left no record of its work");
    } catch (EOFException | ObjectStreamException | ClassCastException e) {
      throw failure("the record of task " + task + " is damaged");
    }
    require(
        result.job().equals(folder.toUri()) && result.task().equals(task),
        "the record of task " + task + " is another's");
    return result;
  }

  private void require(boolean holds, String otherwise) {
    if (!holds) {
      throw failure(otherwise);
    }
  }

  private Problem failure(String finding) {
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
