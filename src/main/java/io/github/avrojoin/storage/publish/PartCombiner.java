package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.storage.format.FilePart;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Turns the part files that tasks wrote into one output: a folder, one file, or a stream. */
public final class PartCombiner {
  /**
   * A file that a task wrote.
   *
   * @param relative its path within the output, with its partition's folders
   */
  public record Part(WorkFile file, String relative) {}

  private final List<Part> parts;
  private final WriteSpec spec;
  private final Configuration conf;

  public PartCombiner(List<Part> parts, WriteSpec spec, Configuration conf) {
    this.parts = parts;
    this.spec = spec;
    this.conf = conf;
  }

  /**
   * Numbers the parts afresh, since several jobs may have written them. With none, one file holds
   * the columns, unless the folder is partitioned.
   */
  public List<Part> intoFolder(Path folder, boolean partitioned, List<Part> kept)
      throws IOException {
    List<Part> files = new ArrayList<>(kept);
    Set<String> taken = kept.stream().map(Part::relative).collect(Collectors.toSet());
    Map<String, Integer> counts = new HashMap<>();
    for (Part part : parts) {
      String stem = part.relative().substring(0, part.relative().lastIndexOf('-') + 1);
      String name;
      do {
        name =
            stem
                + String.format(Locale.ROOT, "%05d", counts.merge(stem, 1, Integer::sum) - 1)
                + spec.extension();
      } while (taken.contains(name));
      // Each move within an object store is a copy, so only publishing makes one.
      boolean stays =
          FileSystems.isObjectStore(folder)
              && FileMoves.onOneFileSystem(part.file().path(), folder);
      files.add(
          new Part(
              stays
                  ? part.file()
                  : FileMoves.moveFile(part.file(), FileSystems.child(folder, name), conf),
              name));
    }
    if (files.isEmpty() && !partitioned) {
      String name = "part-r-00000" + spec.extension();
      files.add(new Part(intoFile(new Path(folder, name)), name));
    }
    files.add(
        new Part(
            WorkFileStream.write(new Path(folder, Target.SUCCESS), new byte[0], conf),
            Target.SUCCESS));
    return files;
  }

  public WorkFile intoFile(Path path) throws IOException {
    return Combination.intoFile(source(), spec, path, conf);
  }

  public void into(OutputStream out) throws IOException {
    Combination.into(out, source(), spec, conf);
  }

  private PartSource source() {
    Iterator<Part> rest = parts.iterator();
    return () -> rest.hasNext() ? FilePart.of(rest.next().file(), conf) : null;
  }
}
