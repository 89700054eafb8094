package io.github.avrojoin.table;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.spec.InvalidRequestException;
import io.github.avrojoin.spec.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/** Lists the files of a table: a file, a folder or a glob. */
final class FileFinder {
  private static final int DEEPEST = 30;

  /** A file, with the values of the {@code k=v} folders above it. */
  record Found(String name, Path path, long length, Map<String, String> partition) {}

  private final Configuration conf;
  private final BiFunction<String, Optional<String>, Boolean> isWanted;
  private final Spool spool;
  private final Map<Path, Found> files = new LinkedHashMap<>();
  private final Set<String> partitionColumns = new LinkedHashSet<>();
  private final List<Path> roots = new ArrayList<>();
  private final Set<String> prunedBy = new HashSet<>();

  /** A {@code k=v} folder is not opened unless {@code isWanted} accepts its column and value. */
  FileFinder(
      Table table,
      Configuration conf,
      Spool spool,
      BiFunction<String, Optional<String>, Boolean> isWanted)
      throws IOException {
    this.conf = conf;
    this.spool = spool;
    this.isWanted = isWanted;
    if (table.stream().isPresent()) {
      addSpooled("stdin", spool.of(table.stream().get()));
    }
    for (String typed : table.paths()) {
      find(typed);
    }
  }

  private void find(String typed) throws IOException {
    Path path = Disk.resolve(typed, conf);
    if (Disk.isLocal(path)
        && Files.exists(Disk.local(path))
        && !Files.isDirectory(Disk.local(path))
        && !Files.isRegularFile(Disk.local(path))) {
      addSpooled(typed, spool.ofPipe(Disk.local(path)));
      return;
    }
    // A name that exists is taken as it is, even if it has a glob's characters.
    Optional<FileStatus> literal = Disk.status(path, conf);
    List<FileStatus> matches = literal.isPresent() ? List.of(literal.get()) : glob(path);
    if (matches.isEmpty()) {
      boolean elsewhere = !Disk.isLocal(path) && !typed.contains("://");
      throw new InvalidRequestException(
          "No file or folder matches "
              + typed
              + (elsewhere
                  ? " on " + path.toUri().getScheme() + ". A local path starts with file://."
                  : "."));
    }
    for (FileStatus match : matches) {
      roots.add(match.getPath());
      walk(
          literal.isPresent() && !typed.startsWith("file:")
              ? typed.replaceAll("/+$", "")
              : Disk.shown(match.getPath()),
          match,
          Map.of(),
          0);
    }
  }

  private List<FileStatus> glob(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent == null) {
      return List.of();
    }
    Optional<FileStatus> folder = Disk.status(parent, conf);
    List<FileStatus> matches = new ArrayList<>();
    for (FileStatus candidate : folder.isPresent() ? List.of(folder.get()) : glob(parent)) {
      for (FileStatus entry :
          candidate.isDirectory() ? Disk.list(candidate.getPath(), conf) : List.<FileStatus>of()) {
        String name = entry.getPath().getName();
        if (name.equals(path.getName()) || (!isHidden(name) && fits(path.getName(), name))) {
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

  private static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  private void walk(String name, FileStatus entry, Map<String, String> partition, int depth)
      throws IOException {
    if (!entry.isDirectory()) {
      add(new Found(name, entry.getPath(), entry.getLen(), partition));
      return;
    }
    if (depth > DEEPEST) {
      throw new InvalidRequestException(
          name + " lies " + depth + " folders deep, past the limit. Does a link lead in a circle?");
    }
    for (FileStatus child : Disk.list(entry.getPath(), conf)) {
      String childName = child.getPath().getName();
      Map<String, String> values = partition;
      if (isHidden(childName)) {
        continue;
      }
      if (child.isDirectory() && PartitionFolders.isPartition(childName)) {
        String column = PartitionFolders.column(childName);
        Optional<String> value = PartitionFolders.value(childName);
        partitionColumns.add(column);
        if (!isWanted.apply(column, value)) {
          prunedBy.add(column);
          continue;
        }
        values = new HashMap<>(partition);
        values.compute(column, (key, outer) -> value.orElse(null));
      }
      walk(name + "/" + childName, child, values, depth + 1);
    }
  }

  private void addSpooled(String name, java.nio.file.Path copy) throws IOException {
    add(new Found(name, Disk.fromLocal(copy), Files.size(copy), Map.of()));
  }

  private void add(Found file) {
    if (file.length() > 0) {
      files.putIfAbsent(file.path(), file);
    }
  }

  List<Found> files() {
    return List.copyOf(files.values());
  }

  Set<String> partitionColumns() {
    return partitionColumns;
  }

  /** The files and folders that the table's paths name. */
  List<Path> roots() {
    return roots;
  }

  /** The columns whose conditions left a folder out. */
  Set<String> prunedBy() {
    return prunedBy;
  }
}
