package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.fs.FileSystems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Gives new output the access of what it replaces, level by level, so that no one gains or loses
 * any by that. What has no namesake in the old output follows its neighbours.
 */
final class Permissions {
  private final Configuration conf;
  private final Access own;
  private final Map<String, FileStatus> entries = new LinkedHashMap<>();
  private @Nullable Access newFiles;

  /** Those of one old folder. */
  private Permissions(FileStatus folder, Configuration conf) throws IOException {
    this.conf = conf;
    own = Access.of(folder, conf);
    FileSystems.list(folder.getPath(), conf)
        .forEach(entry -> entries.put(entry.getPath().getName(), entry));
  }

  /** Does nothing if there is no old output. */
  static void carryOver(Path old, Path staged, Configuration conf) throws IOException {
    if (FileSystems.isObjectStore(old)
        || (FileSystems.isLocal(old)
            && Files.getFileAttributeView(FileSystems.local(old), PosixFileAttributeView.class)
                == null)) {
      return;
    }
    Optional<FileStatus> replaced = FileSystems.status(old, conf);
    if (replaced.isPresent()) {
      carryOver(replaced.get(), FileSystems.of(staged, conf).getFileStatus(staged), conf);
    }
  }

  private static void carryOver(FileStatus old, FileStatus staged, Configuration conf)
      throws IOException {
    if (!old.isDirectory()) {
      Access file = Access.of(old, conf);
      giveToAll(staged, file.forFolder(), file, conf);
      return;
    }
    Permissions folder = new Permissions(old, conf);
    if (staged.isDirectory()) {
      folder.passOn(staged);
    } else {
      // The folder no longer stands in front of the rows, so its limits go to the file.
      folder.own.forFile().intersect(folder.newFiles()).giveTo(staged, conf);
    }
  }

  private void passOn(FileStatus staged) throws IOException {
    Access newFolders = null;
    for (FileStatus entry : FileSystems.list(staged.getPath(), conf)) {
      FileStatus namesake = entries.get(entry.getPath().getName());
      if (namesake != null) {
        carryOver(namesake, entry, conf);
      } else if (entry.isDirectory()) {
        newFolders = newFolders == null ? newFolders() : newFolders;
        giveToAll(entry, newFolders, newFiles(), conf);
      } else {
        newFiles().giveTo(entry, conf);
      }
    }
    own.giveTo(staged, conf);
  }

  /** This folder's access, less the rights that none of the folders in it gives. */
  private Access newFolders() throws IOException {
    int given = 0;
    for (FileStatus entry : entries.values()) {
      if (entry.isDirectory() && FileMoves.isData(entry)) {
        given |= Access.of(entry, conf).mode();
      }
    }
    return given == 0 ? own : own.withMode(own.mode() & (given | ~0077));
  }

  /** What all the files of rows below this folder allow. */
  private Access newFiles() throws IOException {
    if (newFiles == null) {
      newFiles = common(List.copyOf(entries.values())).orElse(own.forFile());
    }
    return newFiles;
  }

  private Optional<Access> common(List<FileStatus> held) throws IOException {
    List<Optional<Access>> each = new ArrayList<>();
    for (FileStatus entry : held) {
      if (FileMoves.isData(entry)) {
        each.add(
            entry.isDirectory()
                ? common(FileSystems.list(entry.getPath(), conf))
                : Optional.of(Access.of(entry, conf)));
      }
    }
    return each.stream().flatMap(Optional::stream).reduce(Access::intersect);
  }

  private static void giveToAll(FileStatus staged, Access folders, Access files, Configuration conf)
      throws IOException {
    if (staged.isDirectory()) {
      for (FileStatus entry : FileSystems.list(staged.getPath(), conf)) {
        giveToAll(entry, folders, files, conf);
      }
    }
    (staged.isDirectory() ? folders : files).giveTo(staged, conf);
  }
}
