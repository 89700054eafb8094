package io.github.avrojoin.job;

import io.github.avrojoin.publish.Assembly;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What some jobs produced: the files of their channels, and their notes added up. */
public final class Yield {
  private final Map<String, List<Assembly.Part>> parts = new HashMap<>();
  private final Notes notes = new Notes();

  public Notes notes() {
    return notes;
  }

  public void add(String channel, Assembly.Part part) {
    parts.computeIfAbsent(channel, absent -> new ArrayList<>()).add(part);
  }

  public Yield add(Yield other) {
    other
        .parts
        .keySet()
        .forEach(channel -> other.parts(channel).forEach(part -> add(channel, part)));
    notes.merge(other.notes);
    return this;
  }

  /** The files of a channel, in the order of the jobs and their tasks. */
  public List<Assembly.Part> parts(String channel) {
    return List.copyOf(parts.getOrDefault(channel, List.of()));
  }

  /** Gives the files of a channel, and forgets them and their count of rows. */
  public List<Assembly.Part> take(String channel) {
    List<Assembly.Part> taken = parts(channel);
    parts.remove(channel);
    notes.count(new Notes.RowsWritten(channel), -notes.rowsWritten(channel));
    return taken;
  }
}
