package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.FileVersion;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Lists the files of a table: a file, a folder or a glob. */
final class FileFinder {
  private static final int DEEPEST = 30;

  private final Configuration conf;
  private final BiFunction<String, Optional<String>, Boolean> isWanted;
  private final Spool spool;
  private final Feedback feedback;
  private final @Nullable LoggedTables logs;
  private final Map<Path, InputFile> files = new LinkedHashMap<>();
  private final Set<String> partitionColumns = new LinkedHashSet<>();
  private final List<Path> roots = new ArrayList<>();
  private final List<Path> named = new ArrayList<>();
  private final List<Path> links = new ArrayList<>();
  private final Set<String> prunedBy = new HashSet<>();

  /** A {@code k=v} folder is not opened unless {@code isWanted} accepts its column and value. */
  FileFinder(
      Table table,
      Configuration conf,
      Spool spool,
      Feedback feedback,
      BiFunction<String, Optional<String>, Boolean> isWanted)
      throws IOException {
    this.conf = conf;
    this.spool = spool;
    this.feedback = feedback;
    this.isWanted = isWanted;
    logs = table.plainFiles() ? null : new LoggedTables(conf);
    if (table.stream().isPresent()) {
      addSpooled("stdin", spool.of(table.stream().get()));
    }
    for (String typed : table.paths()) {
      find(typed);
    }
    dropDoubles();
  }

  private void find(String typed) throws IOException {
    Path path = FileSystems.resolve(typed, conf);
    // A name that exists is taken as it is, even if it has a glob's characters.
    Optional<FolderEntry> literal = FolderEntry.at(path, conf);
    if (literal.filter(FolderEntry::isPipe).isPresent()) {
      addSpooled(typed, spool.ofPipe(FileSystems.local(path)));
      return;
    }
    List<FolderEntry> matches = literal.isPresent() ? List.of(literal.get()) : glob(path);
    if (matches.isEmpty()) {
      boolean elsewhere = !FileSystems.isLocal(path) && !typed.contains("://");
      throw Problem.invalid(
          "No file or folder matches "
              + typed
              + (elsewhere
                  ? " on " + path.toUri().getScheme() + ". A local path starts with file://."
                  : "."));
    }
    named.add(path);
    for (FolderEntry match : matches) {
      roots.add(match.path());

      if (logs != null) {
        logs.checkAbove(match.path(), literal.isPresent() && !match.isFolder());
      }
      walk(
          literal.isPresent() && !typed.startsWith("file:")
              ? typed.replaceAll("/+$", "")
              : FileSystems.shown(match.path()),
          match,
          list(match),
          Map.of(),
          0);
    }
  }

  private List<FolderEntry> glob(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent == null) {
      return List.of();
    }
    Optional<FolderEntry> folder = FolderEntry.at(parent, conf);
    List<FolderEntry> matches = new ArrayList<>();
    for (FolderEntry candidate : folder.isPresent() ? List.of(folder.get()) : glob(parent)) {
      // A broken link or a garbled name may be a folder that holds matches.
      candidate.version();
      for (FolderEntry entry :
          candidate.isFolder() ? candidate.children(conf) : List.<FolderEntry>of()) {
        if (entry.name().equals(path.getName())
            || (fits(path.getName(), entry.name()) && !isPassedOver(entry))) {
          matches.add(entry);
        }
      }
    }
    return matches;
  }

  private static boolean fits(String glob, String name) {
    try {
      return new GlobPattern(glob).matches(name);
    } catch (RuntimeException e) {
      // What is no glob is a plain name, and that has been tried.
      return false;
    }
  }

  private boolean isPassedOver(FolderEntry entry) {
    String name = entry.name();
    if (name.endsWith("._COPYING_")) {
      feedback.notice(
          Display.visible(FileSystems.shown(entry.path()))
              + " is still being copied, and is passed over.");
      return true;
    }
    // Excel keeps such a lock file beside each workbook that is open.
    return name.startsWith("~$")
        || name.startsWith(".")
        || (name.startsWith("_") && !(PartitionFolders.isPartition(name) && entry.isFolder()));
  }

  private List<FolderEntry> list(FolderEntry entry) throws IOException {
    entry.version();
    return entry.isFolder() ? entry.children(conf) : List.of();
  }

  private void walk(
      String name,
      FolderEntry entry,
      List<FolderEntry> children,
      Map<String, String> partition,
      int depth)
      throws IOException {
    FileVersion version = entry.version();
    if (!entry.isFolder()) {
      if (version.length() == 0 && entry.isPipe()) {
        throw new IOException(
            Display.visible(name)
                + " is a pipe or a device, which is read only if it is named alone");
      }
      add(new InputFile(name, entry.path(), version, partition));
      return;
    }
    if (depth > DEEPEST) {
      throw Problem.invalid(
          name + " lies " + depth + " folders deep, past the limit. Does a link lead in a circle?");
    }
    Map<FolderEntry, Map<String, String>> wanted = new LinkedHashMap<>();
    if (logs != null) {
      logs.check(entry, children);
    }
    for (FolderEntry child : children) {
      if (isPassedOver(child)) {
        continue;
      }
      if (child.isLink()) {
        links.add(child.path());
        if (logs != null) {
          logs.checkAbove(child.path(), !child.isFolder());
        }
      }
      Map<String, String> values = partition;
      if (PartitionFolders.isPartition(child.name()) && child.isFolder()) {
        String column = PartitionFolders.column(child.name());
        Optional<String> value = PartitionFolders.value(child.name());
        partitionColumns.add(column);
        if (!isWanted.apply(column, value)) {
          prunedBy.add(column);
          continue;
        }
        values = new HashMap<>(partition);
        values.compute(column, (key, outer) -> value.orElse(null));
      }
      wanted.put(child, values);
    }
    // A table may have thousands of folders, and listing one on a server takes a while.
    boolean many =
        !FileSystems.isLocal(entry.path())
            && wanted.keySet().stream().anyMatch(FolderEntry::isFolder);
    Iterator<List<FolderEntry>> listings =
        InParallel.map(
                List.copyOf(wanted.keySet()),
                many ? InParallel.threadsFor(entry.path()) : 1,
                this::list)
            .iterator();
    for (Map.Entry<FolderEntry, Map<String, String>> child : wanted.entrySet()) {
      walk(
          name + "/" + child.getKey().name(),
          child.getKey(),
          listings.next(),
          child.getValue(),
          depth + 1);
    }
  }

  private void addSpooled(String name, WorkFile copy) {
    add(new InputFile(name, copy.path(), copy.version(), Map.of()));
  }

  private void add(InputFile file) {
    if (file.version().length() > 0) {
      files.putIfAbsent(file.path(), file);
    }
  }

  /**
   * A link such as {@code latest} often leads to a file that the table has already. Folders that
   * give its columns other values make other rows of it, so it stays in each of those.
   */
  private void dropDoubles() {
    if (files.size() < 2) {
      return;
    }
    Map<FileVersion, List<InputFile>> alike = new LinkedHashMap<>();
    files.values().stream()
        .filter(file -> !file.version().identity().isEmpty())
        .forEach(
            file -> alike.computeIfAbsent(file.version(), absent -> new ArrayList<>()).add(file));
    List<String> dropped = new ArrayList<>();
    for (List<InputFile> twins : alike.values().stream().filter(all -> all.size() > 1).toList()) {
      Map<Path, List<InputFile>> kept = new HashMap<>();
      twins.sort(
          Comparator.comparing((InputFile file) -> -file.partition().size())
              .thenComparing(file -> !FileSystems.real(file.path()).equals(file.path())));
      for (InputFile file : twins) {
        List<InputFile> same =
            kept.computeIfAbsent(FileSystems.real(file.path()), absent -> new ArrayList<>());
        if (same.stream()
            .anyMatch(
                other -> other.partition().entrySet().containsAll(file.partition().entrySet()))) {
          files.remove(file.path());
          dropped.add(file.name());
        } else {
          same.add(file);
        }
      }
    }
    if (!dropped.isEmpty()) {
      feedback.notice(
          "Passed over "
              + Display.count(dropped.size(), "file")
              + " that a link brings in twice, starting with "
              + Display.visible(dropped.get(0))
              + ".");
    }
  }

  List<InputFile> files() {
    return List.copyOf(files.values());
  }

  Set<String> partitionColumns() {
    return partitionColumns;
  }

  /** The files and folders that the table's paths name. */
  List<Path> roots() {
    return roots;
  }

  /** The table's paths and globs, but for pipes. */
  List<Path> named() {
    return named;
  }

  /** The symbolic links below the roots, which may lead anywhere. */
  List<Path> links() {
    return links;
  }

  /** The columns whose conditions left a folder out. */
  Set<String> prunedBy() {
    return prunedBy;
  }
}
