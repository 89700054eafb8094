package io.github.avrojoin.mapreduce.job;

import io.github.avrojoin.operator.stats.TaskStats;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.publish.PartCombiner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What some jobs produced: the files of their channels, and their statistics added up. */
public final class JobResult {
  private final Map<String, List<PartCombiner.Part>> parts = new HashMap<>();
  private final TaskStats stats = new TaskStats();

  public TaskStats stats() {
    return stats;
  }

  void add(String channel, PartCombiner.Part part) {
    parts.computeIfAbsent(channel, absent -> new ArrayList<>()).add(part);
  }

  public JobResult add(JobResult other) {
    other
        .parts
        .keySet()
        .forEach(channel -> other.parts(channel).forEach(part -> add(channel, part)));
    stats.merge(other.stats);
    return this;
  }

  /** Takes another job's result as the parts of a channel. */
  public void addAs(String channel, JobResult other) {
    other.parts(Channel.RESULT).forEach(part -> add(channel, part));
    stats.count(new TaskStats.RowsWritten(channel), other.stats.rowsWritten(Channel.RESULT));
  }

  /** The files of a channel, in the order of the jobs and their tasks. */
  public List<PartCombiner.Part> parts(String channel) {
    return List.copyOf(parts.getOrDefault(channel, List.of()));
  }

  /** Gives the files of a channel, and forgets them and their count of rows. */
  public List<PartCombiner.Part> take(String channel) {
    List<PartCombiner.Part> taken = parts(channel);
    parts.remove(channel);
    stats.count(new TaskStats.RowsWritten(channel), -stats.rowsWritten(channel));
    return taken;
  }
}
