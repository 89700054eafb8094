package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.FileVersion;
import io.github.avrojoin.common.fs.WorkFile;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Carries the files that stay as they are from a local folder into its new version. */
public final class KeptFiles {
  private KeptFiles() {}

  /**
   * Whether a file can be carried over: only a local disk has links, and the file must really lie
   * in the folder.
   */
  public static boolean canKeep(Path file, Target folder) {
    return FileSystems.isLocal(file)
        && FileSystems.isLocal(folder.path())
        && FileSystems.local(FileSystems.real(file)).startsWith(FileSystems.local(folder.path()));
  }

  /**
   * Gives a file a second name at the same place in the staged folder, so that one swap still
   * replaces the whole.
   */
  public static PartCombiner.Part keep(Path file, Target folder, Path staged, Configuration conf)
      throws IOException {
    Path real = FileSystems.real(file);
    String relative = FileMoves.relative(folder.path(), real);
    Path kept = FileSystems.child(staged, relative);
    Files.createDirectories(FileSystems.local(kept.getParent()));
    try {
      Files.createLink(FileSystems.local(kept), FileSystems.local(real));
    } catch (UnsupportedOperationException | FileSystemException e) {
      // Some file systems have no links, and Linux allows none to another user's file.
      Files.copy(
          FileSystems.local(real), FileSystems.local(kept), StandardCopyOption.COPY_ATTRIBUTES);
    }
    return new PartCombiner.Part(new WorkFile(kept.toUri(), FileVersion.of(kept, conf)), relative);
  }
}
