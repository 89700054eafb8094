package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A path that a run will write.
 *
 * @param option the option that named it
 * @param typed the path as it was given
 */
public record Target(Message option, String typed, Path path, boolean folder) {
  public static final String SUCCESS = "_SUCCESS";

  public Target {
    path = FileSystems.real(path);
    if (path.getParent() == null) {
      throw Problem.invalid(Message.of("{} cannot be the root of a file system.", option));
    }
  }

  /** Whether it is the other path, holds it or lies in it. */
  public boolean overlaps(Path other) {
    String own = place(path);
    // The link itself may lie in the output, as well as what it leads to.
    Path parent = other.getParent();
    return Stream.of(
            FileSystems.real(other),
            parent == null ? other : FileSystems.child(FileSystems.real(parent), other.getName()))
        .map(Target::place)
        .anyMatch(theirs -> own.startsWith(theirs) || theirs.startsWith(own));
  }

  // Hosts are left out: one cluster goes by several names.
  private static String place(Path path) {
    return path.toUri().getScheme()
        + (FileSystems.isObjectStore(path) ? path.toUri().getAuthority() : "")
        + path.toUri().getPath().replaceAll("/$", "")
        + "/";
  }

  public void requireApartFrom(String input, Path inputPath) {
    if (overlaps(inputPath)) {
      throw Problem.invalid(
          Message.of(
              "{} {} is, holds or lies in the input {}. Write somewhere else.",
              option,
              typed,
              input));
    }
  }

  /** Why the path may not be written now; empty if it may. */
  Optional<Message> obstacle(boolean overwrite, Configuration conf) throws IOException {
    Optional<FileStatus> existing = FileSystems.status(path, conf);
    if (existing.isEmpty()) {
      return Optional.empty();
    }
    if (!existing.get().isDirectory()
        && FileSystems.isLocal(path)
        && !Files.isRegularFile(FileSystems.local(path))) {
      return Optional.of(
          Message.of("{} is a device or a pipe. Leave out -o to write to stdout.", typed));
    }
    if (FileMoves.startsEncryptionZone(existing.get(), conf)) {
      return Optional.of(
          Message.of(
              "{} is the top of an encryption zone, and what replaced it would lie outside that."
                  + " Write to a path within it.",
              typed));
    }
    if (folder && !existing.get().isDirectory() && FileSystems.isObjectStore(path)) {
      return Optional.of(
          Message.of(
              "{} is a file, which an object store cannot replace by a folder. Remove it first.",
              typed));
    }
    if (!overwrite) {
      return Optional.of(Message.of("{} already exists. Add --overwrite to replace it.", typed));
    }
    List<FileStatus> held = existing.get().isDirectory() ? FileSystems.list(path, conf) : List.of();
    boolean foreign =
        !held.isEmpty()
            && held.stream()
                .noneMatch(
                    entry ->
                        Set.of(SUCCESS, FileSystems.INCOMPLETE)
                            .contains(entry.getPath().getName()));
    return foreign
        ? Optional.of(
            Message.of(
                "{} is a folder with no _SUCCESS, so no job wrote it and --overwrite does not"
                    + " replace it. Remove it yourself, or write somewhere else.",
                typed))
        : Optional.empty();
  }
}
