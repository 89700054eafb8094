package io.github.avrojoin.publish;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;

/**
 * The mark in the name of a hidden folder that says which run it belongs to, so that a later run
 * can clear up after a killed one.
 */
final class Owner {
  static final String PREFIX = ".avrojoin-";

  private static final Pattern NAME =
      Pattern.compile(
          Pattern.quote(PREFIX) + "((\\p{XDigit}{8})-(\\d{1,18})-\\p{XDigit}{8})\\.(\\w+)");
  private static final String HOST = HexFormat.of().toHexDigits(hostName().hashCode());
  private static final long PID = ProcessHandle.current().pid();
  private static final Set<String> ALIVE = ConcurrentHashMap.newKeySet();

  private final String id =
      HOST + "-" + PID + "-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());

  Owner() {
    ALIVE.add(id);
  }

  private static String hostName() {
    try {
      return InetAddress.getLocalHost().getHostName();
    } catch (UnknownHostException e) {
      return String.valueOf(e.getMessage());
    }
  }

  String name(String kind) {
    return PREFIX + id + "." + kind;
  }

  void end() {
    ALIVE.remove(id);
  }

  /** What kind of folder of some run this is; empty if it is none. */
  static String kindOf(FileStatus entry) {
    Matcher name = NAME.matcher(entry.getPath().getName());
    return name.matches() ? name.group(4) : "";
  }

  /**
   * Whether the run that made a folder has ended. Of one on another machine, only its age can tell.
   */
  static boolean isGone(FileStatus entry, Duration longestLife) {
    Matcher name = NAME.matcher(entry.getPath().getName());
    if (!name.matches()) {
      return false;
    }
    long pid = Long.parseLong(name.group(3));
    boolean ended =
        name.group(2).equals(HOST)
            && (pid == PID ? !ALIVE.contains(name.group(1)) : ProcessHandle.of(pid).isEmpty());
    return ended
        || System.currentTimeMillis() - entry.getModificationTime() > longestLife.toMillis();
  }
}
