package io.github.avrojoin.storage.publish;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import io.github.avrojoin.common.fs.FileSystems;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.AclEntryScope;
import org.apache.hadoop.fs.permission.AclEntryType;
import org.apache.hadoop.fs.permission.FsAction;
import org.jspecify.annotations.Nullable;

/**
 * The calls of Linux that Java 17 lacks. The native library is loaded at the first of them, so only
 * by a run that replaces something.
 */
final class Linux {
  private static final boolean IS_HOST = System.getProperty("os.name").equals("Linux");
  private static final int AT_FDCWD = -100;
  private static final int RENAME_EXCHANGE = 2;
  private static final int ENODATA = 61;
  private static final int EOPNOTSUPP = 95;

  // An ACL's attribute is a version, then a tag, rights and an id for each entry: see the kernel's
  // posix_acl_xattr.h.
  private static final int ACL_VERSION = 2;
  private static final int ENTRY_BYTES = 8;
  private static final int NO_ID = -1;

  /** By the bit of their tag. A named user or group has the second of its two. */
  private static final List<AclEntryType> TAGS =
      List.of(
          AclEntryType.USER,
          AclEntryType.USER,
          AclEntryType.GROUP,
          AclEntryType.GROUP,
          AclEntryType.MASK,
          AclEntryType.OTHER);

  /** By their bits. */
  private static final List<FsAction> RIGHTS =
      List.of(
          FsAction.NONE,
          FsAction.EXECUTE,
          FsAction.WRITE,
          FsAction.WRITE_EXECUTE,
          FsAction.READ,
          FsAction.READ_EXECUTE,
          FsAction.READ_WRITE,
          FsAction.ALL);

  private static @Nullable Libc loaded;

  interface Libc extends Library {
    int renameat2(int fromFolder, String from, int toFolder, String to, int flags);

    NativeLong getxattr(String path, String name, byte @Nullable [] value, NativeLong size)
        throws LastErrorException;

    int setxattr(String path, String name, byte[] value, NativeLong size, int flags)
        throws LastErrorException;
  }

  private Linux() {}

  private static synchronized Libc libc() throws IOException {
    if (loaded == null) {
      try {
        loaded =
            Native.load(
                "c",
                Libc.class,
                Map.of(Library.OPTION_STRING_ENCODING, System.getProperty("sun.jnu.encoding")));
      } catch (LinkageError e) {
        throw new IOException(
            "replacing output needs JNA's native library, which did not load ("
                + FileSystems.reason(e)
                + "). Name a folder that it may run from with -Djna.tmpdir=PATH in JAVA_OPTS");
      }
    }
    return loaded;
  }

  /** Swaps two names in one step. False if that cannot be done, as on NFS or another system. */
  static boolean exchange(Path one, Path other) throws IOException {
    try {
      return IS_HOST
          && libc().renameat2(AT_FDCWD, one.toString(), AT_FDCWD, other.toString(), RENAME_EXCHANGE)
              == 0;
    } catch (UnsatisfiedLinkError beforeGlibc228) {
      return false;
    }
  }

  /** The access ACL and the default ACL, with numbers for names. Empty if the mode says it all. */
  static List<AclEntry> acl(Path path) throws IOException {
    List<AclEntry> entries = new ArrayList<>();
    for (AclEntryScope scope : IS_HOST ? AclEntryScope.values() : new AclEntryScope[0]) {
      ByteBuffer stored =
          ByteBuffer.wrap(read(path, attribute(scope))).order(ByteOrder.LITTLE_ENDIAN);
      for (int at = Integer.BYTES; at < stored.limit(); at += ENTRY_BYTES) {
        int id = stored.getInt(at + 4);
        entries.add(
            new AclEntry.Builder()
                .setScope(scope)
                .setType(TAGS.get(Integer.numberOfTrailingZeros(stored.getShort(at))))
                .setPermission(RIGHTS.get(stored.getShort(at + 2)))
                .setName(id == NO_ID ? null : Integer.toUnsignedString(id))
                .build());
      }
    }
    return entries;
  }

  private static byte[] read(Path path, String attribute) throws IOException {
    try {
      byte[] value =
          new byte[libc().getxattr(path.toString(), attribute, null, new NativeLong(0)).intValue()];
      return Arrays.copyOf(
          value,
          libc()
              .getxattr(path.toString(), attribute, value, new NativeLong(value.length))
              .intValue());
    } catch (LastErrorException e) {
      if (e.getErrorCode() == ENODATA || e.getErrorCode() == EOPNOTSUPP) {
        return new byte[0];
      }
      throw new FileSystemException(
          path.toString(), null, "cannot read its ACL: " + e.getMessage());
    }
  }

  /** Replaces both ACLs. The kernel takes one with no entries for a removal. */
  static void setAcl(Path path, List<AclEntry> acl) throws IOException {
    for (AclEntryScope scope : AclEntryScope.values()) {
      ByteBuffer stored =
          ByteBuffer.allocate(Integer.BYTES + acl.size() * ENTRY_BYTES)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putInt(ACL_VERSION);
      for (AclEntry entry : acl) {
        if (entry.getScope() == scope) {
          boolean named = entry.getName() != null;
          stored
              .putShort((short) (1 << (TAGS.indexOf(entry.getType()) + (named ? 1 : 0))))
              .putShort((short) RIGHTS.indexOf(entry.getPermission()))
              .putInt(named ? Integer.parseUnsignedInt(entry.getName()) : NO_ID);
        }
      }
      try {
        libc()
            .setxattr(
                path.toString(),
                attribute(scope),
                stored.array(),
                new NativeLong(stored.position()),
                0);
      } catch (LastErrorException e) {
        throw new FileSystemException(
            path.toString(), null, "cannot set its ACL: " + e.getMessage());
      }
    }
  }

  private static String attribute(AclEntryScope scope) {
    return scope == AclEntryScope.ACCESS ? "system.posix_acl_access" : "system.posix_acl_default";
  }
}
