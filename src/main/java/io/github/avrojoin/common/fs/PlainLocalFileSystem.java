package io.github.avrojoin.common.fs;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local file system without its two habits: a {@code .crc} beside each file, and a forked
 * {@code chmod} for each.
 */
public final class PlainLocalFileSystem extends LocalFileSystem {
  public PlainLocalFileSystem() {
    super(new Raw());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  static FileSystem raw(Configuration conf) throws IOException {
    Raw raw = new Raw();
    raw.initialize(URI.create("file:///"), conf);
    return raw;
  }

  private static final class Raw extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      java.nio.file.Path file = pathToFile(path).toPath();
      // The process's umask has already shaped the file. Only Hadoop's requests for privacy go
      // further.
      if ((permission.toShort() & 077) == 0
          && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(
            file, PosixFilePermissions.fromString(permission.getUserAction().SYMBOL + "------"));
      }
    }
  }
}
