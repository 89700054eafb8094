package io.github.avrojoin.storage.publish;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.storage.format.CombinedFile;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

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
  public List<Part> intoFolder(Path folder, boolean partitioned) throws IOException {
    List<Part> files = new ArrayList<>();
    Map<String, Integer> counts = new HashMap<>();
    for (Part part : parts) {
      String stem = part.relative().substring(0, part.relative().lastIndexOf('-') + 1);
      String name =
          stem
              + String.format(Locale.ROOT, "%05d", counts.merge(stem, 1, Integer::sum) - 1)
              + spec.extension();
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
    if (parts.isEmpty() && !partitioned) {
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
    if (parts.size() == 1) {
      return FileMoves.moveFile(parts.get(0).file(), path, conf);
    }
    try (FileTarget target = new FileTarget(path)) {
      combine(target);
      target.stream().close();
      return target.stream().written();
    }
  }

  public void into(OutputStream out) throws IOException {
    combine(
        new Combination() {
          @Override
          public OutputStream stream() {
            return out;
          }
        });
    out.flush();
  }

  private void combine(CombinedFile target) throws IOException {
    spec.format().combine(parts.stream().map(Part::file).toList(), spec, target);
  }

  private abstract class Combination implements CombinedFile {
    @Override
    public FSDataInputStream peek(WorkFile part) throws IOException {
      return FileSystems.open(part.path(), part.version(), WorkFile.nameOf(part.path()), conf);
    }

    @Override
    public InputStream consume(WorkFile part) throws IOException {
      return new FilterInputStream(part.open(conf)) {
        @Override
        public void close() throws IOException {
          super.close();
          // At once, so that the disk never holds the output twice.
          FileSystems.delete(part.path(), conf);
        }
      };
    }

    @Override
    public void startWith(WorkFile part) throws IOException {
      try (InputStream in = consume(part)) {
        IOUtils.copyBytes(in, stream(), WorkFileStream.COPY_BYTES);
      }
    }
  }

  private final class FileTarget extends Combination implements Closeable {
    private final Path path;
    private @Nullable WorkFileStream out;

    FileTarget(Path path) {
      this.path = path;
    }

    @Override
    public WorkFileStream stream() throws IOException {
      if (out == null) {
        out = WorkFileStream.create(path, conf);
      }
      return out;
    }

    @Override
    public void startWith(WorkFile part) throws IOException {
      if (FileSystems.isLocal(path)) {
        out = WorkFileStream.append(FileMoves.moveFile(part, path, conf), conf);
      } else {
        super.startWith(part);
      }
    }

    @Override
    public void close() throws IOException {
      if (out != null) {
        out.close();
      }
    }
  }
}
