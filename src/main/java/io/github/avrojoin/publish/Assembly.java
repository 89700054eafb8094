package io.github.avrojoin.publish;

import io.github.avrojoin.format.Disk;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** Turns the part files that tasks wrote into one output: a folder, one file, or a stream. */
public final class Assembly {
  /**
   * A file that a task wrote.
   *
   * @param relative its path within the output, with its partition's folders
   */
  public record Part(Path path, String relative) {}

  private final List<Part> parts;
  private final byte[] preamble;
  private final Configuration conf;

  /** Each part starts with {@code preamble}, which alone is a file with no rows. */
  public Assembly(List<Part> parts, byte[] preamble, Configuration conf) {
    this.parts = parts;
    this.preamble = preamble;
    this.conf = conf;
  }

  /**
   * Numbers the parts afresh, since several jobs may have written them. With none, {@code
   * emptyName} holds the header.
   */
  public void intoFolder(Path folder, Optional<String> emptyName) throws IOException {
    Map<String, Integer> counts = new HashMap<>();
    for (Part part : parts) {
      int number = part.relative().lastIndexOf('-') + 1;
      String stem = part.relative().substring(0, number);
      String extension = part.relative().substring(number).replaceFirst("^\\d+", "");
      String name =
          stem
              + String.format(Locale.ROOT, "%05d", counts.merge(stem, 1, Integer::sum) - 1)
              + extension;
      Moves.moveFile(part.path(), Disk.child(folder, name), conf);
    }
    if (parts.isEmpty() && emptyName.isPresent()) {
      intoFile(new Path(folder, emptyName.get()));
    }
    Disk.create(new Path(folder, Target.SUCCESS), conf).close();
  }

  public void intoFile(Path file) throws IOException {
    if (parts.size() == 1) {
      Moves.moveFile(parts.get(0).path(), file, conf);
    } else if (!parts.isEmpty() && Disk.isLocal(file) && Disk.isLocal(parts.get(0).path())) {
      Moves.moveFile(parts.get(0).path(), file, conf);
      appendLocally(Disk.local(file));
    } else {
      try (OutputStream out = Disk.create(file, conf)) {
        into(out);
      }
    }
  }

  /**
   * Lets the kernel copy, and frees each part at once, so that the disk never holds the output
   * twice.
   */
  private void appendLocally(java.nio.file.Path file) throws IOException {
    try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
      out.position(out.size());
      for (Part part : parts.subList(1, parts.size())) {
        try (FileChannel in =
            FileChannel.open(
                Disk.local(part.path()),
                StandardOpenOption.READ,
                StandardOpenOption.DELETE_ON_CLOSE)) {
          for (long at = preamble.length; at < in.size(); ) {
            at += in.transferTo(at, in.size() - at, out);
          }
        }
      }
    }
  }

  public void into(OutputStream out) throws IOException {
    out.write(preamble);
    for (Part part : parts) {
      try (FSDataInputStream in = Disk.open(part.path(), conf)) {
        in.seek(preamble.length);
        IOUtils.copyBytes(in, out, 1 << 16);
      }
    }
    out.flush();
  }
}
