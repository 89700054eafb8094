package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.fs.ChangedFileException;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.FileVersion;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.fs.WorkFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A finished output, in a hidden folder.
 *
 * @param partitionDepth how many levels of {@code k=v} folders it has
 * @param parts all that it consists of. On an object store they may still lie in their job's
 *     folder.
 */
public record StagedOutput(
    Path path, Target target, int partitionDepth, List<PartCombiner.Part> parts) {
  public static StagedOutput file(WorkFile file, Target target) {
    return new StagedOutput(file.path(), target, 0, List.of(new PartCombiner.Part(file, "")));
  }

  /** A folder with whatever it holds now. */
  public static StagedOutput asItIs(Path folder, Target target, Configuration conf)
      throws IOException {
    List<PartCombiner.Part> parts = new ArrayList<>();
    for (String relative : FileMoves.filesBelow(folder, conf)) {
      Path file = FileSystems.child(folder, relative);
      parts.add(
          new PartCombiner.Part(new WorkFile(file.toUri(), FileVersion.of(file, conf)), relative));
    }
    return new StagedOutput(folder, target, 0, parts);
  }

  /** The same with another file of its folder. */
  public StagedOutput with(WorkFile file) {
    PartCombiner.Part part = new PartCombiner.Part(file, FileMoves.relative(path, file.path()));
    return new StagedOutput(
        path, target, partitionDepth, Stream.concat(parts.stream(), Stream.of(part)).toList());
  }

  /** The partitions that were written, and the report. */
  List<String> replacedEntries() {
    return parts.stream()
        .map(part -> entryOf(part.relative()))
        .filter(entry -> !entry.equals(Target.SUCCESS))
        .distinct()
        .sorted()
        .toList();
  }

  /** The partition of a file; the file itself, if it lies in none. */
  static String entryOf(String file) {
    return file.contains("/") ? file.substring(0, file.lastIndexOf('/')) : file;
  }

  /**
   * Forces local files to the disk, so that a power cut after the rename cannot leave them empty.
   */
  void sync() throws IOException {
    for (PartCombiner.Part part :
        FileSystems.isLocal(path) ? parts : List.<PartCombiner.Part>of()) {
      try (FileChannel channel = FileChannel.open(FileSystems.local(part.file().path()))) {
        channel.force(true);
      }
    }
  }

  /** Throws unless it holds its files as they were written, and no others. */
  void requireIntact(Configuration conf) throws IOException {
    InParallel.forEach(
        parts, InParallel.threadsFor(path), part -> part.file().requireUnchanged(conf));
    Set<String> known = parts.stream().map(PartCombiner.Part::relative).collect(Collectors.toSet());
    for (String file : target.folder() ? FileMoves.filesBelow(path, conf) : List.<String>of()) {
      if (!known.contains(file)) {
        throw new ChangedFileException(
            FileSystems.shown(FileSystems.child(path, file)), "appeared");
      }
    }
  }

  /** Throws unless its rows arrived at the target as they were written. */
  void requireArrived(Configuration conf) throws IOException {
    for (PartCombiner.Part part : parts) {
      String relative = part.relative();
      if (!relative.equals(Target.SUCCESS)) {
        part.file()
            .at(relative.isEmpty() ? target.path() : FileSystems.child(target.path(), relative))
            .requireUnchanged(conf);
      }
    }
  }
}
