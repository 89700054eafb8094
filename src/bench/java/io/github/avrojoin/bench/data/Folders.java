package io.github.avrojoin.bench.data;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Operations on folders of part files. */
public final class Folders {
  private Folders() {}

  /** Work on one file. */
  public interface FileTask<T> {
    T apply(Path file) throws IOException;
  }

  /** The data files of a folder: all but markers, reports and checksums. */
  public static List<Path> parts(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> !file.getFileName().toString().matches("[_.].*"))
          .sorted()
          .toList();
    }
  }

  /** Runs the task on each data file, on every core. */
  public static <T> List<T> mapParts(Path folder, FileTask<T> task) throws IOException {
    return parts(folder).parallelStream()
        .map(
            file -> {
              try {
                return task.apply(file);
              } catch (IOException e) {
                throw new UncheckedIOException("Cannot process " + file + ": " + e, e);
              }
            })
        .toList();
  }

  public static long bytes(Path folder) throws IOException {
    return mapParts(folder, Files::size).stream().mapToLong(Long::longValue).sum();
  }

  /** Deletes a file or a whole folder, if it is there. */
  public static void delete(Path path) throws IOException {
    if (!Files.exists(path)) {
      return;
    }
    try (Stream<Path> tree = Files.walk(path)) {
      for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(entry);
      }
    }
  }
}
