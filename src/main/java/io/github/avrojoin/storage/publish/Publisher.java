package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.storage.table.LoggedTables;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Moves staged outputs to their targets: all of them or, if one move fails, none. */
public final class Publisher {

  private final Staging staging;
  private final Configuration conf;
  private final boolean overwrite;
  private final Deque<Closeable> undo = new ArrayDeque<>();
  private final Set<Path> setAside = new LinkedHashSet<>();
  private final Map<Path, Snapshot> revised = new HashMap<>();

  /** A step that publishes something by itself, and cannot be undone. */
  @FunctionalInterface
  public interface Commit {
    void run() throws IOException;
  }

  public Publisher(Staging staging, Configuration conf, boolean overwrite) {
    this.staging = staging;
    this.conf = conf;
    this.overwrite = overwrite;
  }

  /** Lets a target be replaced by a new version of itself, for as long as it is as it was read. */
  public void revising(Target target, Snapshot read) {
    revised.put(target.path(), read);
  }

  private boolean mayReplace(Target target) {
    return overwrite || revised.containsKey(target.path());
  }

  /**
   * Refuses a target that may not be written, once what a killed run left there has been put back.
   * Gives the path to stage at.
   */
  public Path prepare(Target target) {
    try {
      Optional<Message> obstacle = target.obstacle(true, conf);
      if (obstacle.isEmpty()) {
        Path staged = staging.stageFor(target.path());
        obstacle = obstacle(target);
        if (obstacle.isEmpty()) {
          return staged;
        }
      }
      throw Problem.invalid(obstacle.get());
    } catch (IOException e) {
      throw Problem.invalid("Cannot write " + target.typed() + ": " + FileSystems.reason(e))
          .because(e);
    }
  }

  /** Throws if the outputs could not be published now. */
  public void check(List<StagedOutput> outputs) throws IOException {
    for (StagedOutput output : outputs) {
      Snapshot read = revised.get(output.target().path());
      if (read != null && !read.equals(Snapshot.of(output.target().path(), conf))) {
        throw Problem.failed(
            output.target().typed()
                + " was changed by something else during the run, and is left as that made it. Run"
                + " this again.");
      }
      Optional<Message> obstacle = obstacle(output.target());
      if (obstacle.isPresent()) {
        throw Problem.failed(
            Message.of("Something else was written during the run: {}", obstacle.get()));
      }
      output.requireIntact(conf);
      if (isByPartition(output)) {
        requireSameLayout(output);
      }
    }
  }

  /**
   * Publishes in this order, and then calls {@code published}. A shutdown waits for both. If this
   * throws, nothing is published.
   */
  public void publish(List<StagedOutput> outputs, Runnable published) throws IOException {
    publish(outputs, () -> {}, published);
  }

  /** The same, with a commit to a table's log as the last of the moves. */
  public void publish(List<StagedOutput> outputs, Commit commit, Runnable published)
      throws IOException {
    for (StagedOutput output : outputs) {
      if (revised.containsKey(output.target().path())) {
        output.sync();
      }
    }
    synchronized (staging) {
      staging.requireOpen();
      Deque<Closeable> locks = new ArrayDeque<>();
      try {
        for (Path parent :
            outputs.stream()
                .map(output -> output.target().path().getParent())
                .distinct()
                .sorted()
                .toList()) {
          locks.push(staging.lock(parent));
        }
        check(outputs);
        moveAll(outputs, commit);
        published.run();
        discardOld();
      } finally {
        closeAll(locks);
      }
    }
  }

  private void moveAll(List<StagedOutput> outputs, Commit commit) throws IOException {
    try {
      List<StoreFolder> unfinished = new ArrayList<>();
      for (StagedOutput output : outputs) {
        if (output.target().folder() && FileSystems.isObjectStore(output.target().path())) {
          StoreFolder folder = new StoreFolder(output, conf);
          unfinished.add(folder);
          undo.push(folder::undo);
          folder.add();
        } else {
          move(output);
          output.requireArrived(conf);
        }
      }
      commit.run();
      for (StoreFolder folder : unfinished) {
        folder.finish();
      }
    } catch (IOException | RuntimeException e) {
      // What cannot be put back stays aside, and the next run tries again.
      if (closeAll(undo)) {
        discardOld();
      }
      throw e;
    }
  }

  private void discardOld() {
    for (Path aside : setAside) {
      try {
        // Out of the way in one step first: a half-deleted copy must never be put back.
        Path doomed = FileSystems.isObjectStore(aside) ? aside : staging.beside(aside);
        if (!doomed.equals(aside)) {
          FileMoves.rename(aside, doomed, conf);
        }
        FileSystems.delete(doomed, conf);
      } catch (IOException e) {
        // It is hidden and the outcome is settled. The next run that passes by deletes it.
      }
    }
  }

  /** Takes every step, and says whether all succeeded. */
  private static boolean closeAll(Deque<Closeable> steps) {
    boolean all = true;
    while (!steps.isEmpty()) {
      try {
        steps.pop().close();
      } catch (IOException e) {
        all = false;
      }
    }
    return all;
  }

  private boolean isByPartition(StagedOutput output) throws IOException {
    return output.partitionDepth() > 0
        && !revised.containsKey(output.target().path())
        && FileSystems.status(output.target().path(), conf)
            .filter(FileStatus::isDirectory)
            .isPresent();
  }

  private void move(StagedOutput output) throws IOException {
    Path target = output.target().path();
    Path parent = target.getParent();
    Permissions.carryOver(target, output.path(), conf);
    if (!isByPartition(output)) {
      replace(output.path(), parent, target.getName());
      return;
    }
    for (String entry : output.replacedEntries()) {
      replace(FileSystems.child(output.path(), entry), parent, target.getName() + "/" + entry);
    }
    Path mark = new Path(target, Target.SUCCESS);
    if (FileSystems.status(mark, conf).isEmpty()) {
      WorkFileStream.create(mark, conf).close();
    }
  }

  /** New partitions among files of another layout would leave old rows to be read beside them. */
  private void requireSameLayout(StagedOutput output) throws IOException {
    Path target = output.target().path();
    Optional<String> written =
        output.parts().stream()
            .map(PartCombiner.Part::relative)
            .filter(file -> file.contains("/"))
            .min(Comparator.naturalOrder())
            .map(Publisher::layoutOf);
    Optional<String> there =
        FileMoves.firstDataFile(target, conf)
            .map(file -> layoutOf(FileMoves.relative(target, file)));
    if (written.isPresent() && there.isPresent() && !fit(written.get(), there.get())) {
      throw Problem.failed(
          output.target().typed()
              + " holds "
              + there.get()
              + ", not "
              + written.get()
              + ", so its partitions cannot be replaced. Remove it, or write somewhere else.");
    }
  }

  /** The folder for null has no time format, and fits any. */
  private static boolean fit(String layout, String other) {
    String time = "<date.time>";
    return layout.replaceAll(time, "*").equals(other.replaceAll(time, "*"))
        && !(layout.contains("<dateTtime>") && other.contains("<date time>"));
  }

  private static String layoutOf(String file) {
    // Spark writes a space in a timestamp, so its folder for the same time would not be replaced.
    return file.replaceAll("=\\d{4}-\\d\\d-\\d\\d([ T])\\d\\d%3A[^/]*/", "=<date$1time>/")
        .replaceAll("=(?!<date.time>)[^/]*/", "=*/")
        .replaceFirst("([^/]*\\.)?([^/.]*)$", "*$2");
  }

  private void replace(Path staged, Path parent, String relative) throws IOException {
    Path target = FileSystems.child(parent, relative);
    Optional<FileStatus> old = FileSystems.status(target, conf);
    boolean local = FileSystems.isLocal(target);
    if (local) {
      // Hadoop's readers would hold the new file to the old one's checksums. They do without any.
      Files.deleteIfExists(
          FileSystems.local(target).resolveSibling("." + target.getName() + ".crc"));
    }
    if (old.isPresent()) {
      boolean folder =
          local && (old.get().isDirectory() || Files.isDirectory(FileSystems.local(staged)));
      if (folder && exchange(staged, target)) {
        return;
      }

      Path asideRoot = staging.aside(parent, relative.split("/", -1).length);
      Path aside = FileSystems.child(asideRoot, relative);
      setAside.add(asideRoot);
      if (!local || folder || !link(target, aside)) {
        FileMoves.rename(target, aside, conf);
      }
      undo.push(() -> FileMoves.rename(aside, target, conf));
    }
    FileMoves.rename(staged, target, conf);
    undo.push(() -> FileMoves.rename(target, staged, conf));
  }

  /**
   * Keeps a local file under a second name, so that one rename can replace it and its path is never
   * empty.
   */
  private static boolean link(Path file, Path second) throws IOException {
    Files.createDirectories(FileSystems.local(second).getParent());
    try {
      Files.createLink(FileSystems.local(second), FileSystems.local(file));
      return true;
    } catch (UnsupportedOperationException | FileSystemException e) {
      return false;
    }
  }

  /**
   * Swaps the two, so that the target's path is never empty. The old one goes with the run's work
   * folder.
   */
  private boolean exchange(Path staged, Path target) throws IOException {
    if (!Linux.exchange(FileSystems.local(staged), FileSystems.local(target))) {
      return false;
    }
    undo.push(
        () -> {
          if (!Linux.exchange(FileSystems.local(staged), FileSystems.local(target))) {
            throw new IOException("cannot put back " + target);
          }
        });
    return true;
  }

  private Optional<Message> obstacle(Target target) throws IOException {
    Optional<Message> obstacle = target.obstacle(mayReplace(target), conf);
    return obstacle.isPresent()
        ? obstacle
        : LoggedTables.within(target.path(), conf)
            .map(
                table ->
                    Message.of(
                        "{} holds {}, which --overwrite does not delete. Move it away, or write"
                            + " somewhere else.",
                        target.typed(),
                        table));
  }
}
