package io.github.avrojoin.storage.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/**
 * Finds the current metadata file of an Iceberg folder. The files' numbers cannot tell it: a table
 * that was dropped leaves higher ones behind, and so does a commit that its catalog refused.
 */
final class VersionHint {
  private static final String FILE = "version-hint.text";
  private static final Pattern EXTENSION = Pattern.compile("(\\.gz)?\\.metadata\\.json(\\.gz)?$");
  private static final int HINT_BYTES = 1024;

  /** Of this many files that were modified last, the newest is told by its content. */
  private static final int COMPARED_FILES = 50;

  private VersionHint() {}

  static Path currentMetadata(Path table, IcebergFiles io, Configuration conf) throws IOException {
    Path folder = new Path(table, "metadata");
    List<FileStatus> files =
        FileSystems.list(folder, conf).stream()
            .filter(file -> LakeFormat.isIcebergMetadata(file.getPath().getName()))
            .toList();
    if (FileSystems.status(new Path(folder, FILE), conf).isEmpty()) {
      throw unknown("it has no " + FILE, files, io);
    }
    String hint;
    try (InputStream in = FileSystems.open(new Path(folder, FILE), conf)) {
      hint = stem(new String(in.readNBytes(HINT_BYTES), UTF_8).strip());
    }
    boolean numbered = hint.matches("\\d{1,9}");
    List<Path> hinted = named(files, numbered ? "v" + Integer.parseInt(hint) : Pattern.quote(hint));
    hinted =
        hinted.isEmpty() && numbered
            ? named(files, "0*" + Integer.parseInt(hint) + "(-.*)?")
            : hinted;
    if (hinted.size() != 1) {
      throw unknown(
          "its "
              + FILE
              + " says "
              + Display.quote(hint)
              + ", which fits "
              + Display.count(hinted.size(), "metadata file"),
          files,
          io);
    }
    Path current = hinted.get(0);
    // Without a catalog, the rename to vN is the commit. The hint is written after it, and may lag.
    while (stem(current.getName()).matches("v\\d{1,9}")) {
      List<Path> next =
          named(files, "v" + (Integer.parseInt(stem(current.getName()).substring(1)) + 1));
      if (next.size() != 1
          || !Objects.equals(read(next.get(0), io).uuid(), read(current, io).uuid())) {
        break;
      }
      current = next.get(0);
    }
    return current;
  }

  private static String stem(String name) {
    return EXTENSION.matcher(name).replaceFirst("");
  }

  private static List<Path> named(List<FileStatus> files, String pattern) {
    return files.stream()
        .map(FileStatus::getPath)
        .filter(file -> stem(file.getName()).matches(pattern))
        .toList();
  }

  private static TableMetadata read(Path file, IcebergFiles io) {
    return TableMetadataParser.read(io, file.toString());
  }

  private static Problem unknown(String cause, List<FileStatus> files, IcebergFiles io) {
    Path newest =
        files.stream()
            .sorted(
                Comparator.comparingLong(FileStatus::getModificationTime)
                    .thenComparing(FileStatus::getPath)
                    .reversed())
            .limit(COMPARED_FILES)
            .map(file -> Map.entry(file.getPath(), read(file.getPath(), io).lastUpdatedMillis()))
            .max(Map.Entry.comparingByValue())
            .orElseThrow()
            .getKey();
    return Problem.invalid(
        cause
            + ", so only its catalog knows which metadata file is current. Give that file instead"
            + " of the folder. The newest is "
            + FileSystems.shown(newest));
  }

  static void write(Path table, int version, Configuration conf) throws IOException {
    LogFiles.write(
        new Path(table, "metadata/" + FILE), String.valueOf(version).getBytes(UTF_8), true, conf);
  }
}
