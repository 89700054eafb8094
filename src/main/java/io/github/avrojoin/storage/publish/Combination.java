package io.github.avrojoin.storage.publish;

import static java.util.Objects.requireNonNull;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.storage.format.CombinedFile;
import io.github.avrojoin.storage.format.FilePart;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Makes one file, or one stream, of parts. Each is discarded as soon as it has been used, so that
 * the output is never held twice.
 */
public final class Combination implements CombinedFile {
  private final PartSource parts;
  private final WriteSpec spec;
  private final Configuration conf;
  private final @Nullable Path path;
  private final Deque<FilePart> ahead = new ArrayDeque<>();
  private @Nullable FilePart current;
  private @Nullable OutputStream out;
  private @Nullable WorkFile moved;

  private Combination(
      PartSource parts,
      WriteSpec spec,
      @Nullable Path path,
      @Nullable OutputStream out,
      Configuration conf) {
    this.parts = parts;
    this.spec = spec;
    this.path = path;
    this.out = out;
    this.conf = conf;
  }

  public static WorkFile intoFile(PartSource parts, WriteSpec spec, Path path, Configuration conf)
      throws IOException {
    Combination combination = new Combination(parts, spec, path, null, conf);
    try {
      combination.run();
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(combination.out);
      throw e;
    }
    if (combination.out == null && combination.moved != null) {
      return combination.moved;
    }
    WorkFileStream file = (WorkFileStream) combination.stream();
    file.close();
    return file.written();
  }

  static void into(OutputStream out, PartSource parts, WriteSpec spec, Configuration conf)
      throws IOException {
    new Combination(parts, spec, null, out, conf).run();
    out.flush();
  }

  private void run() throws IOException {
    if (looksAhead(1) && !looksAhead(2)) {
      startWith(next());
    } else {
      spec.format().combine(spec, this);
    }
    discardCurrent();
  }

  private boolean looksAhead(int count) throws IOException {
    for (FilePart part; ahead.size() < count && (part = parts.next()) != null; ) {
      ahead.add(part);
    }
    return ahead.size() >= count;
  }

  @Override
  public boolean hasNext() throws IOException {
    return looksAhead(1);
  }

  @Override
  public FilePart next() throws IOException {
    discardCurrent();
    looksAhead(1);
    current = ahead.remove();
    return current;
  }

  private void discardCurrent() throws IOException {
    if (current != null) {
      current.discard();
      current = null;
    }
  }

  @Override
  public OutputStream stream() throws IOException {
    if (out == null) {
      out =
          moved != null
              ? WorkFileStream.append(moved, conf)
              : WorkFileStream.create(requireNonNull(path), conf);
    }
    return out;
  }

  @Override
  public void startWith(FilePart part) throws IOException {
    // Only a local file can be appended to.
    if (path != null && part.file().isPresent() && (FileSystems.isLocal(path) || !hasNext())) {
      moved = FileMoves.moveFile(part.file().get(), path, conf);
      current = null;
    } else {
      part.copyTo(stream(), 0, part.length());
    }
  }
}
