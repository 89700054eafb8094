package io.github.avrojoin.common.fs;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.spec.DatabaseUrl;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Paths;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Reaches files on any Hadoop file system, and takes every character of a path literally. */
public final class FileSystems {
  /** The file that marks a folder on an object store while its content is being replaced. */
  public static final String INCOMPLETE = "_AVROJOIN_INCOMPLETE";

  private static final Pattern SCHEME =
      Pattern.compile("([A-Za-z][A-Za-z0-9+.-]+):(?://([^/]*))?(/.*)?", Pattern.DOTALL);

  private static final Set<String> RENAME_AT_ONCE =
      Set.of("file", "hdfs", "viewfs", "webhdfs", "swebhdfs", "ofs", "o3fs", "maprfs");

  private FileSystems() {}

  /** Whether a rename there is a copy, which others can see half done. */
  public static boolean isObjectStore(Path path) {
    return !RENAME_AT_ONCE.contains(path.toUri().getScheme());
  }

  public static boolean isS3(Path path) {
    return "s3a".equals(path.toUri().getScheme());
  }

  /**
   * The file system of a path. The local one is used without its checksum files, which go stale
   * when a user edits a file.
   */
  public static FileSystem of(Path path, Configuration conf) throws IOException {
    return isLocal(path) ? PlainLocalFileSystem.raw(conf) : path.getFileSystem(conf);
  }

  public static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }

  public static java.nio.file.Path local(Path path) {
    return Paths.get(path.toUri().getPath());
  }

  public static Path fromLocal(java.nio.file.Path path) {
    return new Path("file", null, path.toAbsolutePath().toString());
  }

  /**
   * The full form of a path as it was typed. One without a scheme is on the default file system.
   */
  public static Path resolve(String typed, Configuration conf) {
    if (typed.matches("(?s)s3[an]?://[^/]*:[^@]*@.*")) {
      throw Problem.invalid(
          "A path holds an access key, which reports and logs would show. Give it as"
              + " fs.s3a.access.key and fs.s3a.secret.key in a file for -conf.");
    }
    if (DatabaseUrl.in(typed).isPresent()) {
      throw Problem.invalid(
          DatabaseUrl.shown(typed)
              + " is a database, which avrojoin only reads. Write to a file or a folder.");
    }
    Matcher scheme = SCHEME.matcher(typed);
    try {
      // Hadoop's own parser takes the text before any colon for a scheme.
      Path path =
          scheme.matches() && (scheme.group(2) != null || scheme.group(3) != null)
              ? new Path(
                  scheme.group(1),
                  scheme.group(2),
                  Objects.requireNonNullElse(scheme.group(3), "/"))
              : new Path(null, null, typed);
      String kind =
          Objects.requireNonNullElseGet(
              path.toUri().getScheme(), () -> FileSystem.getDefaultUri(conf).getScheme());
      // Asking Hadoop for the local file system would load every other kind, and log the user in.
      return ("file".equals(kind) ? PlainLocalFileSystem.raw(conf) : path.getFileSystem(conf))
          .makeQualified(path);
    } catch (IOException | RuntimeException e) {
      throw Problem.invalid("Cannot reach " + typed + ": " + reason(e)).because(e);
    }
  }

  /** A path for a message: relative, if it lies below the working folder. */
  public static String shown(Path path) {
    if (!isLocal(path)) {
      return path.toString();
    }
    java.nio.file.Path here = Paths.get("").toAbsolutePath();
    return (local(path).startsWith(here) && !local(path).equals(here)
            ? here.relativize(local(path))
            : local(path))
        .toString();
  }

  /** The path with its local links followed, so that two names of one file compare equal. */
  public static Path real(Path path) {
    if (!isLocal(path) || path.getParent() == null) {
      return path;
    }
    try {
      return fromLocal(local(path).toRealPath());
    } catch (IOException notThere) {
      return child(real(path.getParent()), path.getName());
    }
  }

  public static Path child(Path folder, String relative) {
    return new Path(folder, new Path(null, null, relative));
  }

  public static Optional<FileStatus> status(Path path, Configuration conf) throws IOException {
    try {
      return Optional.of(of(path, conf).getFileStatus(path));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  /** What a folder holds, by name; nothing if it is not there. */
  public static List<FileStatus> list(Path folder, Configuration conf) throws IOException {
    try {
      return Stream.of(of(folder, conf).listStatus(folder))
          .sorted(Comparator.comparing(entry -> entry.getPath().getName()))
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  public static FSDataInputStream open(Path path, Configuration conf) throws IOException {
    return of(path, conf).open(path);
  }

  /** Opens a file that must still be this version. {@code name} is for the message. */
  public static FSDataInputStream open(
      Path path, FileVersion version, String name, Configuration conf) throws IOException {
    FSDataInputStream in;
    try {
      in = open(path, conf);
    } catch (FileNotFoundException e) {
      version.require(path, name, conf);
      throw e;
    }
    try {
      version.require(path, name, conf);
    } catch (IOException e) {
      in.close();
      throw e;
    }
    return in;
  }

  public static void delete(Path path, Configuration conf) throws IOException {
    of(path, conf).delete(path, true);
  }

  /** The innermost cause of a failure, in one line. */
  public static String reason(Throwable failure) {
    return AccessFailures.explain(failure).orElseGet(() -> innermost(failure));
  }

  private static String innermost(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String message =
        Objects.requireNonNullElse(cause.getMessage(), "").lines().findFirst().orElse("");
    if (message.isEmpty() && cause instanceof EOFException) {
      return "it ends too soon";
    }
    if (cause instanceof InvalidPathException e && e.getInput().indexOf(0) < 0) {
      return "this locale cannot spell the file name "
          + Display.quote(e.getInput())
          + "; set LC_ALL=C.UTF-8";
    }
    if (cause instanceof FileSystemException e && e.getReason() == null) {
      return message
          + (cause instanceof AccessDeniedException
              ? ": Permission denied"
              : cause instanceof NoSuchFileException
                  ? ": No such file or directory"
                  : ": " + cause.getClass().getSimpleName());
    }
    boolean speaks = cause instanceof IOException && !message.isEmpty();
    return speaks
        ? message
        : cause.getClass().getSimpleName() + (message.isEmpty() ? "" : ": " + message);
  }
}
