package io.github.avrojoin.common.fs;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Writes a file, and on closing checks that its path holds all that was written, and only that. */
public final class WorkFileStream extends OutputStream {
  public static final int COPY_BYTES = 256 << 10;

  private final Path path;
  private final Configuration conf;
  private final OutputStream out;
  private final @Nullable FileVersion opened;
  private long length;
  private boolean closed;
  private @Nullable WorkFile written;

  private WorkFileStream(Path path, long length, Configuration conf) throws IOException {
    this.path = path;
    this.length = length;
    this.conf = conf;
    if (FileSystems.isLocal(path)) {
      // Hadoop's local stream turns a full disk into an Error. This one appends, so that a file
      // which is cut meanwhile ends up short; otherwise the gap would be filled with zeros.
      out = new FileOutputStream(FileSystems.local(path).toFile(), true);
      opened = FileVersion.find(path, WorkFile.nameOf(path), conf);
    } else {
      out = FileSystems.of(path, conf).create(path, true);
      opened = null;
    }
  }

  /** Creates a file and the folders above it. */
  public static WorkFileStream create(Path path, Configuration conf) throws IOException {
    try {
      if (FileSystems.isLocal(path)) {
        Files.createDirectories(FileSystems.local(path).getParent());
        Files.deleteIfExists(FileSystems.local(path));
      }
      return new WorkFileStream(path, 0, conf);
    } catch (ChangedFileException e) {
      throw e;
    } catch (IOException e) {
      throw new WriteFailure(path, e);
    }
  }

  /** Writes a whole file. */
  public static WorkFile write(Path path, byte[] content, Configuration conf) throws IOException {
    return copy(new ByteArrayInputStream(content), path, conf);
  }

  /** Writes the rest of a stream as a file, and leaves the stream open. */
  public static WorkFile copy(InputStream in, Path path, Configuration conf) throws IOException {
    WorkFileStream out = create(path, conf);
    try (out) {
      IOUtils.copyBytes(in, out, COPY_BYTES);
    }
    return out.written();
  }

  /** Goes on writing a local file. */
  public static WorkFileStream append(WorkFile file, Configuration conf) throws IOException {
    WorkFileStream out = new WorkFileStream(file.path(), file.length(), conf);
    try {
      file.requireUnchanged(conf);
    } catch (IOException e) {
      out.out.close();
      throw e;
    }
    return out;
  }

  @Override
  public void write(int oneByte) throws IOException {
    try {
      out.write(oneByte);
    } catch (IOException e) {
      throw new WriteFailure(path, e);
    }
    length++;
  }

  @Override
  public void write(byte[] bytes, int from, int size) throws IOException {
    try {
      out.write(bytes, from, size);
    } catch (IOException e) {
      throw new WriteFailure(path, e);
    }
    length += size;
  }

  @Override
  public void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    try {
      out.close();
    } catch (IOException e) {
      throw new WriteFailure(path, e);
    }
    // A task's upload to a store shows only once it is committed. It is checked then.
    FileVersion version =
        FileSystems.isObjectStore(path)
            ? FileVersion.ofLength(length)
            : FileVersion.find(path, WorkFile.nameOf(path), conf);
    if (version.length() != length || (opened != null && !opened.isSameFile(version, path))) {
      throw new ChangedFileException(WorkFile.nameOf(path), "was cut or replaced");
    }
    written = new WorkFile(path.toUri(), version);
  }

  /** The file, once the stream has been closed. */
  public WorkFile written() {
    return requireNonNull(written, "the file was not closed");
  }
}
