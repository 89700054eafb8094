package io.github.avrojoin.storage.publish;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.fs.FileSystems;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclEntryScope;
import org.apache.hadoop.fs.permission.AclUtil;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * Who may do what with one file or folder.
 *
 * @param owner a number on a local disk, like the group
 * @param mode its group's bits are the mask, if there is an ACL
 */
record Access(String owner, String group, int mode, List<AclEntry> acl) {
  private static final int GROUP = 0070;

  static Access of(FileStatus entry, Configuration conf) throws IOException {
    Path path = entry.getPath();
    if (FileSystems.isLocal(path)) {
      Map<String, Object> unix = Files.readAttributes(FileSystems.local(path), "unix:mode,uid,gid");
      return new Access(
          String.valueOf(unix.get("uid")),
          String.valueOf(unix.get("gid")),
          (Integer) requireNonNull(unix.get("mode")) & 07777,
          Linux.acl(FileSystems.local(path)));
    }
    return new Access(
        entry.getOwner(),
        entry.getGroup(),
        entry.getPermission().toShort(),
        entry.hasAcl()
            ? AclUtil.getAclFromPermAndEntries(
                entry.getPermission(), FileSystems.of(path, conf).getAclStatus(path).getEntries())
            : List.of());
  }

  Access withMode(int other) {
    return new Access(owner, group, other, acl);
  }

  /** A folder's, for a file. */
  Access forFile() {
    return new Access(
        owner,
        group,
        mode & 0666,
        acl.stream().filter(entry -> entry.getScope() == AclEntryScope.ACCESS).toList());
  }

  /** A file's, for a folder: whoever may read the file may enter, and the run can move it. */
  Access forFolder() {
    return withMode(mode | (mode & 0444) >> 2 | 0700);
  }

  /** What both allow. */
  Access intersect(Access other) {
    return group.equals(other.group) && acl.equals(other.acl)
        ? withMode(mode & other.mode)
        : new Access(owner, group, mode & other.mode & ~GROUP, List.of());
  }

  void giveTo(FileStatus entry, Configuration conf) throws IOException {
    Access now = of(entry, conf);
    if (now.equals(this)) {
      return;
    }
    Path path = entry.getPath();
    // If the user is not in the group, what that was allowed must not go to another.
    int granted =
        now.group.equals(group) || tryChown(path, null, group, conf) ? mode : mode & ~GROUP;
    if (FileSystems.isLocal(path)) {
      if (!now.acl.equals(acl)) {
        Linux.setAcl(FileSystems.local(path), acl);
      }
      Files.setAttribute(FileSystems.local(path), "unix:mode", granted);
    } else {
      FileSystem files = FileSystems.of(path, conf);
      if (!now.acl.isEmpty()) {
        files.removeAcl(path);
      }
      if (!acl.isEmpty()) {
        files.setAcl(path, acl);
      }
      files.setPermission(path, new FsPermission((short) granted));
    }
    if (!now.owner.equals(owner)) {
      tryChown(path, owner, null, conf);
    }
  }

  /** Sets the owner or the group. False if the user may not. */
  private static boolean tryChown(
      Path path, @Nullable String owner, @Nullable String group, Configuration conf) {
    try {
      if (FileSystems.isLocal(path)) {
        Files.setAttribute(
            FileSystems.local(path),
            owner != null ? "unix:uid" : "unix:gid",
            Integer.valueOf(owner != null ? owner : requireNonNull(group)));
      } else {
        FileSystems.of(path, conf).setOwner(path, owner, group);
      }
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
