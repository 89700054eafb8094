package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.fs.FileSystems;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/**
 * The mark in the name of a hidden folder that says which run it belongs to, so that a later run
 * can clear up after a killed one. It also gives the proof that a run has ended, where there is
 * one.
 */
final class RunOwner {
  static final String PREFIX = ".avrojoin-";
  static final String WORK = "work";
  private static final Pattern NAME =
      Pattern.compile(
          Pattern.quote(PREFIX) + "((\\p{XDigit}{8})-(\\d{1,18})-\\p{XDigit}{8})\\.(\\w+)");
  private static final String HOST = hostName();

  /** Where this process's number means this process: not in another container, or after a boot. */
  private static final String PID_SCOPE = hash(HOST + pidNamespace());

  /** A file in a local work folder, which is locked for as long as its run lives. */
  private static final String ALIVE = "alive-" + hash(HOST);

  private final String id =
      PID_SCOPE
          + "-"
          + ProcessHandle.current().pid()
          + "-"
          + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  private final List<FileChannel> locks = new ArrayList<>();

  private static String hostName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private static String pidNamespace() {
    try {
      return Files.readSymbolicLink(Paths.get("/proc/self/ns/pid"))
          + Files.readString(Paths.get("/proc/sys/kernel/random/boot_id"));
    } catch (IOException notLinux) {
      return "";
    }
  }

  private static String hash(String text) {
    return HexFormat.of().toHexDigits(text.hashCode());
  }

  String name(String kind) {
    return PREFIX + id + "." + kind;
  }

  /** Shows runs in other containers that the owner of this work folder lives. */
  void showAlive(java.nio.file.Path workFolder) {
    java.nio.file.Path unlocked = workFolder.resolve(ALIVE + ".new");
    try {
      FileChannel file =
          FileChannel.open(unlocked, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      locks.add(file);
      if (file.tryLock() != null) {
        Files.move(unlocked, workFolder.resolve(ALIVE));
      }
    } catch (IOException e) {
      // On a file system with no locks, other containers go by the folder's age.
    }
  }

  void end() {
    IOUtils.closeStreams(locks.toArray(Closeable[]::new));
  }

  /** What kind of folder of some run this is; empty if it is none. */
  static String kindOf(FileStatus entry) {
    Matcher name = NAME.matcher(entry.getPath().getName());
    return name.matches() ? name.group(4) : "";
  }

  /** The work folder of the run that made another folder beside it. */
  static Path workFolderOf(FileStatus entry) {
    return FileSystems.child(
        entry.getPath().getParent(), entry.getPath().getName().replaceFirst("\\w+$", WORK));
  }

  /** Whether there is proof that the run which made a folder has ended. */
  static boolean hasEnded(FileStatus entry) {
    Matcher name = NAME.matcher(entry.getPath().getName());
    if (!name.matches()) {
      return false;
    }
    // A run in this process, in whichever class loader, must not be probed: closing any channel to
    // a file frees the process's lock on it.
    return name.group(2).equals(PID_SCOPE)
        ? ProcessHandle.of(Long.parseLong(name.group(3))).isEmpty()
        : hasFreedItsLock(workFolderOf(entry));
  }

  private static boolean hasFreedItsLock(Path workFolder) {
    if (!FileSystems.isLocal(workFolder)) {
      return false;
    }
    try (FileChannel file = FileChannel.open(FileSystems.local(workFolder).resolve(ALIVE))) {
      return file.tryLock(0, Long.MAX_VALUE, true) != null;
    } catch (IOException | OverlappingFileLockException unknown) {
      return false;
    }
  }
}
