package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WriteFailure;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Paths;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * The hidden folders of one run. Closing deletes them; those of a killed run are deleted by the
 * next that passes by.
 */
public final class Staging implements AutoCloseable {

  private static final String LOCK = "lock";
  private static final String OLD = "old";
  private static final Duration LONGEST_RUN = Duration.ofDays(14);
  private static final Duration LONGEST_PUBLISHING = Duration.ofMinutes(30);

  private final Configuration conf;
  private final RunOwner owner = new RunOwner();
  private final Heartbeat heartbeat;
  private final Map<Path, Path> byParent = new LinkedHashMap<>();
  private final Map<Path, Path> targets = new HashMap<>();
  private java.nio.file.@Nullable Path local;
  private int names;
  private boolean closed;

  public Staging(Configuration conf) {
    this.conf = conf;
    heartbeat = new Heartbeat(conf);
  }

  /**
   * A path without the hidden folder that it may lie in, whose name means nothing after the run.
   */
  public static String withinWorkspace(String path) {
    return path.replaceFirst(
        "(?s).*/" + Pattern.quote(RunOwner.PREFIX) + "[^/]+/(staged-\\d+|work)/", "");
  }

  /** A private folder on this machine's temporary disk. */
  public synchronized java.nio.file.Path local() {
    if (local == null) {
      try {
        local = FileSystems.local(within(temporaryFolder()));
      } catch (IOException e) {
        throw temporaryFolderFailed(FileSystems.reason(e)).because(e);
      }
    }
    return local;
  }

  /**
   * The private folder, by a path that Hadoop's embedded runner can use. Its shuffle opens files by
   * their percent-encoded names, and its settings are cut at commas, so an unusual path gets a
   * link.
   */
  public synchronized java.nio.file.Path localForHadoop() {
    java.nio.file.Path folder = local();
    String path = FileSystems.fromLocal(folder).toUri().getRawPath();
    if (!path.contains("%") && !path.contains(",")) {
      return folder;
    }
    try {
      Path link = new Path(within(FileSystems.fromLocal(Paths.get("/tmp"))), "link-" + names++);
      return Files.createSymbolicLink(FileSystems.local(link), folder);
    } catch (IOException e) {
      throw Problem.invalid(
              Message.of(
                  "Hadoop cannot use the temporary folder {}, for the spaces or punctuation in its"
                      + " path. Name another with -D avrojoin.tmp.dir=PATH.",
                  folder.getParent()))
          .because(e);
    }
  }

  /**
   * A free path from which one rename leads to the target. No folder of the target's own path is
   * made before that.
   */
  public synchronized Path beside(Path target) throws IOException {
    Path parent = target.getParent();
    while (parent.getParent() != null && FileSystems.status(parent, conf).isEmpty()) {
      parent = parent.getParent();
    }
    return new Path(within(parent), "staged-" + names++);
  }

  private Path within(Path parent) throws IOException {
    requireOpen();
    Path folder = byParent.get(parent);
    if (folder == null) {
      folder = FileSystems.child(parent, owner.name(RunOwner.WORK));
      if (FileSystems.isObjectStore(folder)) {
        heartbeat.start(folder);
      } else {
        makePrivateFolder(folder);
      }
      byParent.put(parent, folder);
      if (FileSystems.isLocal(folder)) {
        owner.showAlive(FileSystems.local(folder));
      }
      clearUp(parent);
    }
    return folder;
  }

  private void makePrivateFolder(Path folder) throws IOException {
    FileSystem files = FileSystems.of(folder, conf);
    if (FileSystems.isLocal(folder)) {
      java.nio.file.Path path = FileSystems.local(folder);
      if (!Files.isDirectory(FileSystems.local(folder.getParent()))) {
        Files.createDirectories(FileSystems.local(folder.getParent()));
      }
      // Made so at once: a later chmod would also end the inheritance of its parent's group.
      if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createDirectories(
            path,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } else {
        Files.createDirectories(path);
      }
    } else if (!files.mkdirs(folder.getParent())
        || !files.mkdirs(folder, new FsPermission("700"))) {
      throw new IOException("cannot create " + folder);
    }
  }

  /** Puts back what killed runs had set aside in a folder, and deletes what else they left. */
  private void clearUp(Path parent) throws IOException {
    List<FileStatus> entries = new ArrayList<>(leftovers(parent));
    // A work folder goes last, since it holds the proof that its run has ended.
    entries.sort(Comparator.comparing(entry -> RunOwner.kindOf(entry).equals(RunOwner.WORK)));
    for (FileStatus entry : entries) {
      String kind = RunOwner.kindOf(entry);
      if (!kind.isEmpty() && isAbandoned(entry)) {
        try {
          if (kind.matches(OLD + "\\d{1,3}")) {
            putBack(entry.getPath(), parent, Integer.parseInt(kind.substring(OLD.length())));
          }
          FileSystems.delete(entry.getPath(), conf);
        } catch (IOException e) {
          // It is another user's, or another run is clearing it up right now.
        }
      }
    }
  }

  /** Of a run on another machine, only the time since its last sign of life can tell. */
  private boolean isAbandoned(FileStatus entry) throws IOException {
    boolean isWork = RunOwner.kindOf(entry).equals(RunOwner.WORK);
    if (RunOwner.hasEnded(entry)) {
      return true;
    }
    if (!FileSystems.isObjectStore(entry.getPath())) {
      return System.currentTimeMillis() - entry.getModificationTime()
          > (isWork ? LONGEST_RUN : LONGEST_PUBLISHING).toMillis();
    }
    return heartbeat
        .silence(
            RunOwner.workFolderOf(entry),
            FileSystems.child(entry.getPath().getParent(), owner.name(RunOwner.WORK)))
        .map(silence -> silence.compareTo(isWork ? LONGEST_RUN : Heartbeat.LONGEST_SILENCE) > 0)
        .orElse(!isWork);
  }

  private boolean isLockedByAnother(Path mark) throws IOException {
    for (FileStatus entry : leftovers(mark.getParent())) {
      if (RunOwner.kindOf(entry).equals(LOCK)
          && !entry.getPath().getName().equals(mark.getName())
          && !isAbandoned(entry)) {
        return true;
      }
    }
    return false;
  }

  private List<FileStatus> leftovers(Path parent) throws IOException {
    if (!FileSystems.isLocal(parent)) {
      return FileSystems.list(parent, conf);
    }
    // The folder may be large, and Hadoop looks at each entry before any filter can.
    List<FileStatus> found = new ArrayList<>();
    for (String name :
        Objects.requireNonNullElse(
            FileSystems.local(parent)
                .toFile()
                .list((folder, entry) -> entry.startsWith(RunOwner.PREFIX)),
            new String[0])) {
      Path entry = FileSystems.child(parent, name);
      if (isOwnFolder(FileSystems.local(entry))) {
        FileSystems.status(entry, conf).ifPresent(found::add);
      }
    }
    return found;
  }

  /** In a shared folder, a link of such a name could lead anywhere. */
  private static boolean isOwnFolder(java.nio.file.Path entry) {
    return Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
  }

  /**
   * Moves what lies {@code depth} levels below {@code aside} to the same place below {@code home},
   * where that is free.
   */
  void putBack(Path aside, Path home, int depth) throws IOException {
    for (FileStatus entry : FileSystems.list(aside, conf)) {
      Path place = FileSystems.child(home, entry.getPath().getName());
      if (depth > 1) {
        putBack(entry.getPath(), place, depth - 1);
      } else if (FileSystems.status(place, conf).isEmpty()) {
        FileMoves.rename(entry.getPath(), place, conf);
      }
    }
  }

  /**
   * Where earlier output waits, at this depth below it, while the new takes its place in {@code
   * parent}.
   */
  Path aside(Path parent, int depth) throws IOException {
    Path aside = FileSystems.child(parent, owner.name(OLD + depth));
    makePrivateFolder(aside);
    return aside;
  }

  /**
   * Waits until no other run publishes in a folder. Each run puts down its own mark and then looks
   * for others', which needs no exclusive create, and lets the mark of a killed run be told from a
   * live one.
   */
  Closeable lock(Path parent) throws IOException {
    Path mark = FileSystems.child(parent, owner.name(LOCK));
    within(parent);
    while (true) {
      requireOpen();
      makePrivateFolder(mark);
      clearUp(parent);
      if (!isLockedByAnother(mark)) {
        return () -> FileSystems.delete(mark, conf);
      }
      FileSystems.delete(mark, conf);
      try {
        wait(ThreadLocalRandom.current().nextInt(10, 200));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new InterruptedIOException(
            "stopped while another run was publishing in " + FileSystems.shown(parent));
      }
    }
  }

  void requireOpen() {
    if (closed) {
      throw Problem.failed("The run was stopped. Nothing was published.");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    // First, or a network file system would keep the open files, and so their folders.
    owner.end();
    heartbeat.stop();
    for (Path folder : byParent.values()) {
      try {
        // The embedded runner may still be deleting its own files in there, which can make one pass
        // fail.
        for (int pass = 0; pass < 10 && FileSystems.status(folder, conf).isPresent(); pass++) {
          LockSupport.parkNanos(Duration.ofMillis(20L * pass).toNanos());
          FileSystems.delete(folder, conf);
        }
      } catch (IOException e) {
        // It is hidden, and the next run that passes by deletes it.
      }
    }
  }

  /** A free path {@link #beside} an output, for what is to become of it. */
  public synchronized Path stageFor(Path target) throws IOException {
    Path staged = beside(target);
    targets.put(staged, target);
    return staged;
  }

  /**
   * Words a failed write by what the user knows: the output that the file was for, or the temporary
   * folder.
   */
  public synchronized Problem explain(WriteFailure failure, boolean embedded) {
    Optional<Path> file = failure.file();
    for (Path folder = file.orElse(null); folder != null; folder = folder.getParent()) {
      Path target = targets.get(folder);
      if (target != null) {
        return Problem.failed(
            "Cannot write "
                + Display.visible(FileSystems.shown(target))
                + ": "
                + failure.reason()
                + ". Nothing was published.");
      }
    }
    if (file.map(FileSystems::isLocal).orElse(embedded)) {
      return temporaryFolderFailed(failure.reason());
    }
    return Problem.failed(
        "Cannot write "
            + file.map(WorkFile::nameOf).orElse("temporary files on a node of the cluster")
            + ": "
            + failure.reason()
            + ".");
  }

  private Path temporaryFolder() {
    return FileSystems.fromLocal(
        Paths.get(conf.get("avrojoin.tmp.dir", System.getProperty("java.io.tmpdir"))));
  }

  private Problem temporaryFolderFailed(String reason) {
    return Problem.failed(
        Message.of(
            "Cannot write temporary files to {}: {}. Name another folder with -D"
                + " avrojoin.tmp.dir=PATH.",
            FileSystems.shown(temporaryFolder()),
            reason));
  }
}
