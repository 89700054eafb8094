package io.github.avrojoin.storage.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Replaces the content of a folder on an object store, which can only copy one file at a time. The
 * old rows go only once all the new ones are there. Meanwhile the folder has no {@code _SUCCESS},
 * but a mark that lists the partitions which are being replaced.
 */
final class StoreFolder {
  private static final String EVERYTHING = "/";

  private final StagedOutput output;
  private final Configuration conf;
  private final Path folder;
  private final List<String> scope;
  private final Set<String> before;
  private final String tag = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  private final Queue<Path> added = new ConcurrentLinkedQueue<>();
  private boolean pastReturn;

  StoreFolder(StagedOutput output, Configuration conf) throws IOException {
    this.output = output;
    this.conf = conf;
    folder = output.target().path();
    scope = output.partitionDepth() > 0 ? output.replacedEntries() : List.of(EVERYTHING);
    before = new HashSet<>(FileMoves.filesBelow(folder, conf));
  }

  /** Puts the new rows beside the old. */
  void add() throws IOException {
    requireNothingElseIncomplete();
    WorkFileStream.write(
        in(FileSystems.INCOMPLETE), String.join("\n", scope).getBytes(UTF_8), conf);
    FileSystems.delete(in(Target.SUCCESS), conf);
    boolean clash = rows().stream().anyMatch(part -> before.contains(part.relative()));
    InParallel.forEach(
        rows(),
        InParallel.threadsFor(folder),
        part ->
            move(
                part,
                clash
                    ? part.relative().replaceFirst("([^/.]*)([^/]*)$", "$1-" + tag + "$2")
                    : part.relative()));
  }

  private void requireNothingElseIncomplete() throws IOException {
    if (!before.contains(FileSystems.INCOMPLETE) || scope.contains(EVERYTHING)) {
      return;
    }
    try (InputStream mark = FileSystems.open(in(FileSystems.INCOMPLETE), conf)) {
      Set<String> open =
          new String(mark.readAllBytes(), UTF_8)
              .lines()
              .collect(Collectors.toCollection(TreeSet::new));
      scope.forEach(open::remove);
      if (!open.isEmpty()) {
        throw Problem.failed(
            "A run was killed while it wrote "
                + Display.visible(open.iterator().next())
                + " in "
                + output.target().typed()
                + ", and this one does not replace that. Repeat that run, or remove the folder.");
      }
    }
  }

  /** Removes the old rows, and marks the folder as whole. It cannot be undone. */
  void finish() throws IOException {
    pastReturn = true;
    Set<String> replaced = Set.copyOf(scope);
    InParallel.forEach(
        before.stream()
            .filter(file -> !file.equals(FileSystems.INCOMPLETE))
            .filter(
                file ->
                    replaced.contains(EVERYTHING) || replaced.contains(StagedOutput.entryOf(file)))
            .toList(),
        InParallel.threadsFor(folder),
        file -> FileSystems.delete(in(file), conf));
    for (PartCombiner.Part part : output.parts()) {
      if (isHidden(part) && !part.relative().equals(Target.SUCCESS)) {
        move(part, part.relative());
      }
    }
    markWhole();
  }

  void undo() throws IOException {
    if (pastReturn) {
      return;
    }
    for (Path file : added) {
      FileSystems.delete(file, conf);
    }
    if (before.contains(FileSystems.INCOMPLETE)) {
      return;
    }
    if (before.contains(Target.SUCCESS)) {
      markWhole();
    } else {
      FileSystems.delete(before.isEmpty() ? folder : in(FileSystems.INCOMPLETE), conf);
    }
  }

  private void markWhole() throws IOException {
    WorkFileStream.create(in(Target.SUCCESS), conf).close();
    FileSystems.delete(in(FileSystems.INCOMPLETE), conf);
  }

  private void move(PartCombiner.Part part, String name) throws IOException {
    added.add(in(name));
    FileMoves.rename(part.file().path(), in(name), conf);
    part.file().at(in(name)).requireUnchanged(conf);
  }

  private List<PartCombiner.Part> rows() {
    return output.parts().stream().filter(part -> !isHidden(part)).toList();
  }

  private static boolean isHidden(PartCombiner.Part part) {
    return part.relative().matches("(?s)(.*/)?_[^/]*");
  }

  private Path in(String relative) {
    return FileSystems.child(folder, relative);
  }
}
