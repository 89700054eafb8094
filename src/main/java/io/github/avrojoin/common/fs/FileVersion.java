package io.github.avrojoin.common.fs;

import io.github.avrojoin.common.display.Display;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * What tells one content of a file from another without reading it. A rename keeps all of it.
 *
 * @param modified the time of the last write, as finely as the file system keeps it
 * @param identity the device and inode of a local file, else empty
 */
public record FileVersion(long length, long modified, String identity) implements Serializable {
  /** These file systems number a file anew whenever the kernel has forgotten it. */
  private static final String UNSTABLE_INODES = "fuse.*|vfat|exfat|msdos|cifs|smb.*|vboxsf|9p";

  private static final long ANY_TIME = Long.MIN_VALUE;

  /** For an object of a store, which gets a new time whenever it is committed or renamed. */
  static FileVersion ofLength(long length) {
    return new FileVersion(length, ANY_TIME, "");
  }

  public static FileVersion of(Path path, Configuration conf) throws IOException {
    if (FileSystems.isLocal(path)) {
      return of(Files.readAttributes(FileSystems.local(path), BasicFileAttributes.class));
    }
    return of(FileSystems.of(path, conf).getFileStatus(path));
  }

  public static FileVersion of(BasicFileAttributes file) {
    return new FileVersion(
        file.size(),
        file.lastModifiedTime().to(TimeUnit.NANOSECONDS),
        Objects.toString(file.fileKey(), ""));
  }

  public static FileVersion of(FileStatus file) {
    long millis = file.getModificationTime();
    // A store's listing may give milliseconds, but its answer for one object has whole seconds.
    return new FileVersion(
        file.getLen(), FileSystems.isObjectStore(file.getPath()) ? millis / 1000 : millis, "");
  }

  /** Throws unless this is still the version at the path. {@code name} is for the message. */
  public void require(Path path, String name, Configuration conf) throws IOException {
    FileVersion now = find(path, name, conf);
    if (now.length != length) {
      throw new ChangedFileException(
          name, "went from " + Display.number(length) + " to " + Display.count(now.length, "byte"));
    }
    if ((modified != ANY_TIME && now.modified != modified) || !isSameFile(now, path)) {
      throw new ChangedFileException(name, "was rewritten or replaced");
    }
  }

  static FileVersion find(Path path, String name, Configuration conf) throws IOException {
    try {
      return of(path, conf);
    } catch (FileNotFoundException | NoSuchFileException e) {
      throw new ChangedFileException(name, "was removed");
    }
  }

  boolean isSameFile(FileVersion other, Path path) throws IOException {
    return identity.equals(other.identity)
        || Files.getFileStore(FileSystems.local(path)).type().matches(UNSTABLE_INODES);
  }
}
