package io.github.avrojoin.job;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.publish.Assembly;
import io.github.avrojoin.publish.Moves;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** What some jobs produced: the folders that hold their channels, and their notes added up. */
public final class Yield {
  /** A job's folder, and those of its channels that have been taken. */
  private record Folder(Path path, Set<String> taken) {}

  private final List<Folder> folders = new ArrayList<>();
  private final Notes notes = new Notes();

  public Yield() {}

  Yield(Path folder) {
    folders.add(new Folder(folder, new HashSet<>()));
  }

  public Notes notes() {
    return notes;
  }

  public Yield add(Yield other) {
    folders.addAll(other.folders);
    notes.merge(other.notes);
    return this;
  }

  /** The files of a channel, in the order of the jobs and their tasks. */
  public List<Assembly.Part> parts(String channel, Configuration conf) throws IOException {
    List<Assembly.Part> parts = new ArrayList<>();
    for (Folder folder : folders) {
      Path own = new Path(folder.path(), channel);
      if (!folder.taken().contains(channel)) {
        Moves.filesBelow(own, conf)
            .forEach(file -> parts.add(new Assembly.Part(Disk.child(own, file), file)));
      }
    }
    return parts;
  }

  /** Gives the files of a channel, and forgets them and their count of rows. */
  public List<Assembly.Part> take(String channel, Configuration conf) throws IOException {
    List<Assembly.Part> parts = parts(channel, conf);
    folders.forEach(folder -> folder.taken().add(channel));
    notes.count(channel, -notes.count(channel));
    return parts;
  }
}
