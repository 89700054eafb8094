package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.client.HdfsAdmin;
import org.apache.hadoop.hdfs.protocol.EncryptionZone;

/** Moves files and folders, within a file system or between two. */
public final class FileMoves {
  private FileMoves() {}

  /**
   * Whether a folder is the top of one of HDFS's encryption zones, so that what lies beside it has
   * another key or none.
   */
  static boolean startsEncryptionZone(FileStatus folder, Configuration conf) throws IOException {
    if (!folder.isEncrypted()) {
      return false;
    }
    URI real = FileSystems.of(folder.getPath(), conf).resolvePath(folder.getPath()).toUri();
    if (!real.getScheme().equals("hdfs")) {
      return false;
    }
    EncryptionZone zone = new HdfsAdmin(real, conf).getEncryptionZoneForPath(new Path(real));
    return zone != null && zone.getPath().equals(real.getPath());
  }

  static boolean onOneFileSystem(Path a, Path b) {
    return a.toUri().getScheme().equals(b.toUri().getScheme())
        && Objects.equals(a.toUri().getAuthority(), b.toUri().getAuthority());
  }

  /**
   * Renames within one file system. Only a local file may stand in the way; it is replaced in the
   * same step.
   */
  static void rename(Path from, Path to, Configuration conf) throws IOException {
    FileSystem files = FileSystems.of(to, conf);
    files.mkdirs(to.getParent());
    if (FileSystems.isLocal(to)) {
      Files.move(FileSystems.local(from), FileSystems.local(to), StandardCopyOption.ATOMIC_MOVE);
    } else if (files.exists(to) || !files.rename(from, to)) {
      // Hadoop would move it into a folder of that name, and call that success.
      throw new IOException("cannot rename " + from + " to " + to);
    }
  }

  /** Moves a file to a free name on any file system. */
  public static WorkFile moveFile(WorkFile file, Path to, Configuration conf) throws IOException {
    if (onOneFileSystem(file.path(), to)) {
      file.requireUnchanged(conf);
      try {
        rename(file.path(), to, conf);
        return file.at(to);
      } catch (IOException e) {
        // No rename leads to another device, mount point or encryption zone, but a copy does.
        if (FileSystems.isLocal(to) && !(e instanceof AtomicMoveNotSupportedException)) {
          throw e;
        }
      }
    }
    try (InputStream in = file.open(conf)) {
      return WorkFileStream.copy(in, to, conf);
    }
  }

  /** The files below a folder by their relative paths, in order. */
  public static List<String> filesBelow(Path folder, Configuration conf) throws IOException {
    List<String> files = new ArrayList<>();
    for (FileStatus entry : FileSystems.list(folder, conf)) {
      String name = entry.getPath().getName();
      if (entry.isDirectory()) {
        filesBelow(entry.getPath(), conf).forEach(inner -> files.add(name + "/" + inner));
      } else {
        files.add(name);
      }
    }
    return files;
  }

  /** The first file below a folder that a reader would not pass over. */
  static Optional<Path> firstDataFile(Path folder, Configuration conf) throws IOException {
    for (FileStatus entry : FileSystems.list(folder, conf)) {
      if (isData(entry)) {
        Optional<Path> file =
            entry.isDirectory()
                ? firstDataFile(entry.getPath(), conf)
                : Optional.of(entry.getPath());
        if (file.isPresent()) {
          return file;
        }
      }
    }
    return Optional.empty();
  }

  /** A path below a folder, relative to it; empty for the folder itself. */
  static String relative(Path folder, Path below) {
    return below
        .toUri()
        .getPath()
        .substring(folder.toUri().getPath().length())
        .replaceFirst("^/", "");
  }

  /** Whether a reader of the folder takes this entry, and does not pass over it as hidden. */
  static boolean isData(FileStatus entry) {
    String name = entry.getPath().getName();
    boolean partition = entry.isDirectory() && name.contains("=");
    return !name.startsWith(".") && (partition || !name.startsWith("_"));
  }
}
