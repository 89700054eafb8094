package io.github.avrojoin.publish;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.fs.FileSystems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** Gives new output the permissions of what it replaces, so that no one gains access by that. */
final class Permissions {
  private static final int OWNER = 0700;
  private static final int GROUP = 0070;
  private static final int NOT_EXECUTE = 0666;

  private final int mode;
  private final String group;

  private Permissions(int mode, String group) {
    this.mode = mode;
    this.group = group;
  }

  /** A folder passes its own on to the new folders, and those of its rows' files to the files. */
  static void carryOver(Path old, Path staged, Configuration conf) throws IOException {
    if (FileSystems.isObjectStore(old)
        || (FileSystems.isLocal(old)
            && Files.getFileAttributeView(FileSystems.local(old), PosixFileAttributeView.class)
                == null)) {
      return;
    }
    Permissions top = of(old, conf);
    if (!FileSystems.status(old, conf).orElseThrow().isDirectory()) {
      // Whoever may read the file may enter a folder that takes its place.
      apply(staged, new Permissions(top.mode | (top.mode & 0444) >> 2, top.group), top, conf);
      return;
    }
    Optional<Path> rows = FileMoves.firstDataFile(old, conf);
    Permissions files = rows.isPresent() ? of(rows.get(), conf) : top.without(~NOT_EXECUTE);
    boolean stagedFolder = FileSystems.status(staged, conf).orElseThrow().isDirectory();
    apply(staged, top, stagedFolder ? files : files.without(~top.mode), conf);
  }

  private Permissions without(int bits) {
    return new Permissions(mode & ~bits, group);
  }

  private static void apply(Path path, Permissions folders, Permissions files, Configuration conf)
      throws IOException {
    if (!FileSystems.status(path, conf).orElseThrow().isDirectory()) {
      files.set(path, conf);
      return;
    }
    for (FileStatus entry : FileSystems.list(path, conf)) {
      apply(entry.getPath(), folders, files, conf);
    }
    // The run must still be able to move it.
    new Permissions(folders.mode | OWNER, folders.group).set(path, conf);
  }

  private static Permissions of(Path path, Configuration conf) throws IOException {
    if (FileSystems.isLocal(path)) {
      Map<String, Object> unix = Files.readAttributes(FileSystems.local(path), "unix:mode,gid");
      return new Permissions(
          (Integer) requireNonNull(unix.get("mode")) & 07777, String.valueOf(unix.get("gid")));
    }
    FileStatus status = FileSystems.of(path, conf).getFileStatus(path);
    return new Permissions(status.getPermission().toShort(), status.getGroup());
  }

  private void set(Path path, Configuration conf) throws IOException {
    Permissions now = of(path, conf);
    int granted = now.group.equals(group) || setGroup(path, conf) ? mode : mode & ~GROUP;
    if (granted == now.mode) {
      return;
    }
    if (FileSystems.isLocal(path)) {
      Files.setAttribute(FileSystems.local(path), "unix:mode", granted);
    } else {
      FileSystems.of(path, conf).setPermission(path, new FsPermission((short) granted));
    }
  }

  /** False if the user is not in the group. What it was allowed must then not go to another. */
  private boolean setGroup(Path path, Configuration conf) {
    try {
      if (FileSystems.isLocal(path)) {
        Files.setAttribute(FileSystems.local(path), "unix:gid", Integer.valueOf(group));
      } else {
        FileSystems.of(path, conf).setOwner(path, null, group);
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
