package io.github.avrojoin.publish;

import io.github.avrojoin.fs.ChangedFileException;
import io.github.avrojoin.fs.FileSystems;
import io.github.avrojoin.fs.FileVersion;
import io.github.avrojoin.fs.WorkFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A finished output, in a hidden folder.
 *
 * @param partitionDepth how many levels of {@code k=v} folders it has
 * @param files all that it consists of
 */
public record StagedOutput(Path path, Target target, int partitionDepth, List<WorkFile> files) {
  /** A folder with whatever it holds now. */
  public static StagedOutput asItIs(Path folder, Target target, Configuration conf)
      throws IOException {
    List<WorkFile> files = new ArrayList<>();
    for (String relative : FileMoves.filesBelow(folder, conf)) {
      Path file = FileSystems.child(folder, relative);
      files.add(new WorkFile(file.toUri(), FileVersion.of(file, conf)));
    }
    return new StagedOutput(folder, target, 0, files);
  }

  public StagedOutput with(WorkFile file) {
    return new StagedOutput(
        path, target, partitionDepth, Stream.concat(files.stream(), Stream.of(file)).toList());
  }

  /**
   * Forces local files to the disk, so that a power cut after the rename cannot leave them empty.
   */
  void sync() throws IOException {
    for (WorkFile file : FileSystems.isLocal(path) ? files : List.<WorkFile>of()) {
      try (FileChannel channel = FileChannel.open(FileSystems.local(file.path()))) {
        channel.force(true);
      }
    }
  }

  /** Throws unless it holds its files as they were written, and no others. */
  void requireIntact(Configuration conf) throws IOException {
    Set<String> known = new HashSet<>();
    for (WorkFile file : files) {
      file.requireUnchanged(conf);
      known.add(FileMoves.relative(path, file.path()));
    }
    for (String file : target.folder() ? FileMoves.filesBelow(path, conf) : List.<String>of()) {
      if (!known.contains(file)) {
        throw new ChangedFileException(
            FileSystems.shown(FileSystems.child(path, file)), "appeared");
      }
    }
  }

  /** Throws unless its rows arrived at the target as they were written. */
  void requireArrived(Configuration conf) throws IOException {
    // There a rename is a copy, which has a time of its own.
    for (WorkFile file : FileMoves.isObjectStore(target.path()) ? List.<WorkFile>of() : files) {
      String relative = FileMoves.relative(path, file.path());
      if (!relative.equals(Target.SUCCESS)) {
        file.at(relative.isEmpty() ? target.path() : FileSystems.child(target.path(), relative))
            .requireUnchanged(conf);
      }
    }
  }
}
