package io.github.avrojoin.faults;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** What a cleaner, a careless script or a second writer does to files. */
final class Tampering {
  private Tampering() {}

  /** The files below a folder, which may be changing. */
  static List<Path> files(Path folder, String pattern) {
    List<Path> found = new ArrayList<>();
    for (File entry : Objects.requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
      if (entry.isDirectory()) {
        found.addAll(files(entry.toPath(), pattern));
      } else if (entry.toString().matches(pattern)) {
        found.add(entry.toPath());
      }
    }
    Collections.sort(found);
    return found;
  }

  static void cut(Path file, double share) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.truncate((long) (channel.size() * share));
    }
  }

  static void swap(Path a, Path b) throws IOException {
    Path aside = a.resolveSibling(".aside");
    Files.move(a, aside);
    try {
      Files.move(b, a, StandardCopyOption.ATOMIC_MOVE);
      Files.move(aside, b, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(aside);
    }
  }

  /** Puts other content in a file's place, with the same length and time. */
  static void replace(Path file) throws IOException {
    Path other = file.resolveSibling(".other");
    Files.writeString(other, Files.readString(file).replace('1', '2'));
    Files.setLastModifiedTime(other, Files.getLastModifiedTime(file));
    Files.move(other, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
