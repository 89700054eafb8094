package io.github.avrojoin.operator.sort;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.io.IOUtils;

/**
 * Gives empty files in a local folder. Each loses its name as it is opened, so nothing else can
 * reach it or leave it behind.
 */
public final class SpillFiles implements Spill.FileSource, AutoCloseable {
  private final Path folder;
  private final Set<FileChannel> open = new HashSet<>();

  public SpillFiles(Path folder) {
    this.folder = folder;
  }

  @Override
  public FileChannel newFile() throws IOException {
    FileChannel file =
        FileChannel.open(
            folder.resolve("spill-" + Long.toHexString(ThreadLocalRandom.current().nextLong())),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    open.removeIf(earlier -> !earlier.isOpen());
    open.add(file);
    return file;
  }

  /** Closes the files that a failure has left open. */
  @Override
  public void close() {
    open.forEach(IOUtils::closeQuietly);
  }
}
