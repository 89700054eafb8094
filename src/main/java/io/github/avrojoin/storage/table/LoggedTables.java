package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.storage.lake.LakeAddress;
import io.github.avrojoin.storage.lake.LakeFormat;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Refuses folders that only a table's log explains. Read as plain files, they would bring back rows
 * that were deleted, replaced or never committed.
 */
public final class LoggedTables {
  private static final String DELTA = LakeFormat.DELTA.noun();
  private static final String ICEBERG = LakeFormat.ICEBERG.noun();
  private static final String DELTA_LOG = "_delta_log";
  private static final String ICEBERG_LOG = "metadata";
  private static final Map<String, String> LOGS =
      Map.of(
          DELTA_LOG,
          DELTA,
          ".hoodie",
          "a Hudi table",
          "_spark_metadata",
          "the output of a Spark stream",
          ICEBERG_LOG,
          ICEBERG);

  /** Hive pads its write ids to seven digits, which tells these from a user's delta_2024_01. */
  private static final Pattern HIVE_FOLDER =
      Pattern.compile("(base_\\d{7,}|(delete_)?delta_\\d{7,}_\\d{7,}(_\\d+)?)(_v\\d+)?");

  private final Configuration conf;
  private final Set<Path> cleared = new HashSet<>();

  LoggedTables(Configuration conf) {
    this.conf = conf;
  }

  /**
   * The Delta or Iceberg table that a path names: by its folder or metadata file, or in the catalog
   * that a file describes.
   */
  public static Optional<LakeAddress> lakeAt(
      String typed, Optional<String> catalog, Configuration conf) throws IOException {
    if (LakeAddress.isInCatalog(typed)) {
      return Optional.of(LakeAddress.inCatalog(typed, catalog));
    }
    Path path = FileSystems.resolve(typed, conf);
    return new LoggedTables(conf)
        .formatAt(path)
        .map(format -> new LakeAddress(format, typed, path, null));
  }

  private Optional<LakeFormat> formatAt(Path path) throws IOException {
    Optional<FolderEntry> entry = FolderEntry.at(path, conf);
    if (entry.filter(FolderEntry::isFolder).isEmpty()) {
      return entry
          .filter(file -> LakeFormat.isIcebergMetadata(file.name()))
          .map(file -> LakeFormat.ICEBERG);
    }
    return holdsLog(path, DELTA_LOG)
        ? Optional.of(LakeFormat.DELTA)
        : holdsLog(path, ICEBERG_LOG) ? Optional.of(LakeFormat.ICEBERG) : Optional.empty();
  }

  /**
   * The table that a path is or lies in, such as "t, a Delta table". Files that are written there
   * would bypass its log.
   */
  public static Optional<String> around(Path path, Configuration conf) {
    LoggedTables logs = new LoggedTables(conf);
    for (Path folder = path; folder != null; folder = folder.getParent()) {
      for (String log : LOGS.keySet()) {
        if (logs.holdsLog(folder, log)) {
          return Optional.of(FileSystems.shown(folder) + ", " + LOGS.get(log));
        }
      }
    }
    return Optional.empty();
  }

  /** Checks a folder that is about to be read. */
  void check(FolderEntry folder, List<FolderEntry> children) throws IOException {
    refuseHive(folder.path());
    for (FolderEntry child : children) {
      Optional<String> table = tableOfLog(child);
      if (table.isPresent()) {
        throw refusal(FileSystems.shown(folder.path()) + " is " + table.get());
      }
      if (child.name().equals(FileSystems.INCOMPLETE)) {
        throw Problem.badData(
            Message.of(
                "{} is being written, or a run was killed while it wrote there. Write it again, or"
                    + " add --plain-files to read what is there.",
                FileSystems.shown(folder.path())));
      }
    }
  }

  /**
   * Checks the folders above one of a table's paths. A file that is named alone is what the user
   * wants, unless a log may delete single rows of it.
   */
  void checkAbove(Path path, boolean namedFile) throws IOException {
    for (Path folder = FileSystems.real(path).getParent();
        folder != null;
        folder = folder.getParent()) {
      if (namedFile ? cleared.contains(folder) : !cleared.add(folder)) {
        return;
      }
      if (!namedFile) {
        refuseHive(folder);
      }
      for (Map.Entry<String, String> log : LOGS.entrySet()) {
        boolean matters = !namedFile || Set.of(DELTA, ICEBERG).contains(log.getValue());
        if (matters && holdsLog(folder, log.getKey())) {
          throw refusal(
              FileSystems.shown(path)
                  + " lies in "
                  + FileSystems.shown(folder)
                  + ", "
                  + log.getValue());
        }
      }
    }
  }

  private boolean holdsLog(Path folder, String name) {
    try {
      Optional<FolderEntry> entry = FolderEntry.at(FileSystems.child(folder, name), conf);
      return entry.isPresent() && tableOfLog(entry.get()).isPresent();
    } catch (IOException closed) {
      // Users often may not look at what lies above their own folder.
      return false;
    }
  }

  private Optional<String> tableOfLog(FolderEntry entry) throws IOException {
    String table = LOGS.get(entry.name());
    boolean isLog =
        table != null
            && entry.isFolder()
            && (!entry.name().equals(ICEBERG_LOG)
                || entry.children(conf).stream()
                    .anyMatch(file -> LakeFormat.isIcebergMetadata(file.name())));
    return isLog ? Optional.ofNullable(table) : Optional.empty();
  }

  private static void refuseHive(Path folder) {
    if (HIVE_FOLDER.matcher(folder.getName()).matches()) {
      throw refusal(FileSystems.shown(folder) + " is part of a transactional Hive table");
    }
  }

  private static Problem refusal(String finding) {
    return Problem.invalid(
        Message.of(
            "{}: only its log says which of its files and rows count.\n"
                + "{}, or add --plain-files to read every file as it is.",
            finding,
            finding.endsWith(DELTA) || finding.endsWith(ICEBERG)
                ? "Name the table's own folder alone"
                : "Export it with the tool that wrote it"));
  }

  /**
   * A table at any depth of a folder, worded as by {@link #around}. Links are not followed, as
   * deleting does not follow them.
   */
  public static Optional<String> within(Path path, Configuration conf) throws IOException {
    LoggedTables logs = new LoggedTables(conf);
    List<FolderEntry> level =
        FolderEntry.at(path, conf).filter(FolderEntry::isFolder).stream().toList();
    while (!level.isEmpty()) {
      level =
          InParallel.map(level, InParallel.threadsFor(path), folder -> folder.children(conf))
              .stream()
              .flatMap(List::stream)
              .filter(entry -> entry.isFolder() && !entry.isLink())
              .toList();
      for (FolderEntry folder : level) {
        Optional<String> table = logs.tableOfLog(folder);
        if (table.isPresent()) {
          return Optional.of(FileSystems.shown(folder.path().getParent()) + ", " + table.get());
        }
      }
    }
    return Optional.empty();
  }
}
