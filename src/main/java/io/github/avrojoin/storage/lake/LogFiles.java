package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Problem;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/**
 * Writes the files of a table's log, so that each appears whole, and only one writer gets each
 * name.
 */
final class LogFiles {
  private LogFiles() {}

  /** Refuses a place where two writers could both believe that they took one name. */
  static void requireExclusiveNames(Path table) {
    if (FileSystems.isObjectStore(table)) {
      throw Problem.invalid(
          "an object store cannot keep two writers of a folder apart. There, write an Iceberg table"
              + " through its catalog");
    }
  }

  static FSDataOutputStream create(Path path, Configuration conf) throws IOException {
    return new FSDataOutputStream(
        new BufferedOutputStream(WorkFileStream.create(path, conf)), null);
  }

  /** Forces a local file to the disk, so that after a power cut no commit names an empty one. */
  static void sync(Path path) throws IOException {
    if (FileSystems.isLocal(path)) {
      try (FileChannel channel = FileChannel.open(FileSystems.local(path))) {
        channel.force(true);
      }
    }
  }

  /** A hidden name beside a path. */
  static Path draftOf(Path path) {
    return FileSystems.child(
        path.getParent(), "." + path.getName() + "." + UUID.randomUUID() + ".tmp");
  }

  /** Writes a whole file, as by {@link #publish}. */
  static void write(Path path, byte[] content, boolean replace, Configuration conf)
      throws IOException {
    Path draft = draftOf(path);
    WorkFileStream.write(draft, content, conf);
    publish(draft, path, replace, conf);
  }

  /**
   * Gives a draft its name.
   *
   * @throws FileAlreadyExistsException if the name is taken, and not to be replaced
   */
  static void publish(Path draft, Path path, boolean replace, Configuration conf)
      throws IOException {
    try {
      if (FileSystems.isLocal(path)) {
        sync(draft);
        publishLocal(FileSystems.local(draft), FileSystems.local(path), replace);
      } else {
        FileContext.getFileContext(path.toUri(), conf)
            .rename(draft, path, replace ? Options.Rename.OVERWRITE : Options.Rename.NONE);
      }
    } catch (org.apache.hadoop.fs.FileAlreadyExistsException taken) {
      throw new FileAlreadyExistsException(path.toString(), null, taken.getMessage());
    } finally {
      FileSystems.delete(draft, conf);
    }
  }

  private static void publishLocal(
      java.nio.file.Path draft, java.nio.file.Path path, boolean replace) throws IOException {
    if (replace) {
      // Hadoop's readers would hold the new file to the old one's checksums.
      Files.deleteIfExists(path.resolveSibling("." + path.getFileName() + ".crc"));
      Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
    } else {
      // A rename would replace the commit of another writer, and a link does not.
      Files.createLink(path, draft);
    }
  }
}
