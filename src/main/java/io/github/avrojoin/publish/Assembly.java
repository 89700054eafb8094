package io.github.avrojoin.publish;

import io.github.avrojoin.format.Disk;
import io.github.avrojoin.format.WorkFile;
import io.github.avrojoin.format.WorkFileStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** Turns the part files that tasks wrote into one output: a folder, one file, or a stream. */
public final class Assembly {
  /**
   * A file that a task wrote.
   *
   * @param relative its path within the output, with its partition's folders
   */
  public record Part(WorkFile file, String relative) {}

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
  public List<WorkFile> intoFolder(Path folder, Optional<String> emptyName) throws IOException {
    List<WorkFile> files = new ArrayList<>();
    Map<String, Integer> counts = new HashMap<>();
    for (Part part : parts) {
      int number = part.relative().lastIndexOf('-') + 1;
      String stem = part.relative().substring(0, number);
      String extension = part.relative().substring(number).replaceFirst("^\\d+", "");
      String name =
          stem
              + String.format(Locale.ROOT, "%05d", counts.merge(stem, 1, Integer::sum) - 1)
              + extension;
      files.add(Moves.moveFile(part.file(), Disk.child(folder, name), conf));
    }
    if (parts.isEmpty() && emptyName.isPresent()) {
      files.add(intoFile(new Path(folder, emptyName.get())));
    }
    files.add(WorkFileStream.write(new Path(folder, Target.SUCCESS), new byte[0], conf));
    return files;
  }

  public WorkFile intoFile(Path file) throws IOException {
    if (parts.size() == 1) {
      return Moves.moveFile(parts.get(0).file(), file, conf);
    }
    boolean appends = !parts.isEmpty() && Disk.isLocal(file);
    WorkFileStream out =
        appends
            ? WorkFileStream.append(Moves.moveFile(parts.get(0).file(), file, conf), conf)
            : WorkFileStream.create(file, conf);
    try (out) {
      if (!appends) {
        out.write(preamble);
      }
      for (Part part : parts.subList(appends ? 1 : 0, parts.size())) {
        copyRows(part, out);
        // At once, so that the disk never holds the output twice.
        Disk.delete(part.file().path(), conf);
      }
    }
    return out.written();
  }

  public void into(OutputStream out) throws IOException {
    out.write(preamble);
    for (Part part : parts) {
      copyRows(part, out);
    }
    out.flush();
  }

  private void copyRows(Part part, OutputStream out) throws IOException {
    try (InputStream in = part.file().open(conf)) {
      in.readNBytes(preamble.length);
      IOUtils.copyBytes(in, out, WorkFileStream.COPY_BYTES);
    }
  }
}
