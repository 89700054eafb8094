package io.github.avrojoin.storage.table;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.FileVersion;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Paths;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder. Hadoop's local listing leaves out whatever it cannot look at; this one lists
 * every name, and {@link #version} says what is wrong with one.
 */
final class FolderEntry {

  private final Path path;
  private final java.nio.file.@Nullable Path local;
  private final @Nullable FileStatus remote;

  private FolderEntry(Path path, java.nio.file.@Nullable Path local, @Nullable FileStatus remote) {
    this.path = path;
    this.local = local;
    this.remote = remote;
  }

  /** What is at a path, if anything. */
  static Optional<FolderEntry> at(Path path, Configuration conf) throws IOException {
    if (!FileSystems.isLocal(path)) {
      return FileSystems.status(path, conf).map(FolderEntry::remote);
    }
    try {
      Files.readAttributes(
          FileSystems.local(path), BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return Optional.of(new FolderEntry(path, FileSystems.local(path), null));
    } catch (AccessDeniedException e) {
      throw e;
    } catch (FileSystemException absent) {
      return Optional.empty();
    }
  }

  private static FolderEntry remote(FileStatus status) {
    return new FolderEntry(status.getPath(), null, status);
  }

  Path path() {
    return path;
  }

  String name() {
    return path.getName();
  }

  /** What the folder holds, by name. */
  List<FolderEntry> children(Configuration conf) throws IOException {
    List<FolderEntry> children = new ArrayList<>();
    if (local == null) {
      for (FileStatus child : FileSystems.of(path, conf).listStatus(path)) {
        children.add(remote(child));
      }
    } else {
      try (DirectoryStream<java.nio.file.Path> entries = Files.newDirectoryStream(local)) {
        for (java.nio.file.Path child : entries) {
          children.add(
              new FolderEntry(
                  FileSystems.child(path, child.getFileName().toString()), child, null));
        }
      } catch (DirectoryIteratorException e) {
        throw e.getCause();
      }
    }
    children.sort(Comparator.comparing(FolderEntry::name));
    return children;
  }

  boolean isFolder() {
    return local == null ? requireNonNull(remote).isDirectory() : Files.isDirectory(local);
  }

  boolean isLink() {
    return local != null && Files.isSymbolicLink(local);
  }

  /** Whether it is a pipe or a device, which can be read only once. */
  boolean isPipe() {
    return local != null && Files.exists(local) && !isFolder() && !Files.isRegularFile(local);
  }

  /** Its version. Throws for an entry that cannot be read as a file or folder. */
  FileVersion version() throws IOException {
    if (local == null) {
      return FileVersion.of(requireNonNull(remote));
    }
    if (!hasSpeakableName(local)) {
      throw new IOException(
          "the name of "
              + Display.quote(local.toString())
              + " is not "
              + System.getProperty("sun.jnu.encoding")
              + " text. Rename it, or set LC_ALL to the locale that it was named in");
    }
    try {
      return FileVersion.of(Files.readAttributes(local, BasicFileAttributes.class));
    } catch (NoSuchFileException e) {
      if (!isLink()) {
        throw e;
      }
      throw new IOException(
          Display.visible(FileSystems.shown(path))
              + " is a link to "
              + Display.visible(Files.readSymbolicLink(local).toString())
              + ", which is not there. Mend or remove the link");
    }
  }

  /** A listed path keeps the bytes of its name; one that is made from its text may have others. */
  private static boolean hasSpeakableName(java.nio.file.Path listed) {
    try {
      return Paths.get(listed.toString()).equals(listed);
    } catch (InvalidPathException e) {
      return false;
    }
  }
}
