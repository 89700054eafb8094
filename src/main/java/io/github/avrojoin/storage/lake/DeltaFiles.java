package io.github.avrojoin.storage.lake;

import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.PositionOutputStream;
import io.delta.kernel.defaults.engine.hadoopio.HadoopFileIO;
import io.delta.kernel.defaults.engine.hadoopio.HadoopInputFile;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.engine.MetricsReporter;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.data.row.ByteBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;

/**
 * How Delta's library reaches files. By itself it commits to a local disk with a rename, which can
 * replace the commit of another process.
 */
final class DeltaFiles extends HadoopFileIO {
  private final Configuration conf;

  private DeltaFiles(Configuration conf) {
    super(conf);
    this.conf = conf;
  }

  static Engine engine(Configuration conf) {
    return new DefaultEngine(new DeltaFiles(conf)) {
      /** The default one turns each report into JSON, whether or not it is logged. */
      @Override
      public List<MetricsReporter> getMetricsReporters() {
        return List.of();
      }
    };
  }

  private static FileStatus statusOf(org.apache.hadoop.fs.FileStatus file) {
    return FileStatus.of(file.getPath().toString(), file.getLen(), file.getModificationTime());
  }

  @Override
  public CloseableIterator<FileStatus> listFrom(String first) throws IOException {
    Path path = FileSystems.resolve(first, conf);
    return Utils.toCloseableIterator(
        Stream.of(FileSystems.of(path, conf).listStatus(path.getParent()))
            .filter(file -> file.getPath().getName().compareTo(path.getName()) >= 0)
            .map(DeltaFiles::statusOf)
            .sorted(Comparator.comparing(FileStatus::getPath))
            .iterator());
  }

  @Override
  public FileStatus getFileStatus(String location) throws IOException {
    Path path = FileSystems.resolve(location, conf);
    return statusOf(FileSystems.of(path, conf).getFileStatus(path));
  }

  @Override
  public String resolvePath(String location) {
    return FileSystems.resolve(location, conf).toString();
  }

  @Override
  public boolean mkdirs(String location) throws IOException {
    Path path = FileSystems.resolve(location, conf);
    return FileSystems.of(path, conf).mkdirs(path);
  }

  @Override
  public InputFile newInputFile(String location, long length) {
    Path path = FileSystems.resolve(location, conf);
    try {
      return new HadoopInputFile(FileSystems.of(path, conf), path, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return new LogFile(FileSystems.resolve(location, conf), conf);
  }

  private record LogFile(Path file, Configuration conf) implements OutputFile {
    @Override
    public String path() {
      return file.toString();
    }

    @Override
    public void writeAtomically(CloseableIterator<String> lines, boolean replace)
        throws IOException {
      ByteBuilder content = new ByteBuilder();
      try (lines) {
        lines.forEachRemaining(line -> content.addText(line + "\n"));
      }
      LogFiles.write(file, content.toArray(), replace, conf);
    }

    @Override
    public PositionOutputStream create(boolean ifAbsent) throws IOException {
      Path draft = LogFiles.draftOf(file);
      FSDataOutputStream out = LogFiles.create(draft, conf);
      return new PositionOutputStream() {
        private boolean isOpen = true;

        @Override
        public long getPos() {
          return out.getPos();
        }

        @Override
        public void write(int oneByte) throws IOException {
          out.write(oneByte);
        }

        @Override
        public void write(byte[] bytes, int from, int size) throws IOException {
          out.write(bytes, from, size);
        }

        @Override
        public void close() throws IOException {
          if (isOpen) {
            isOpen = false;
            out.close();
            LogFiles.publish(draft, file, !ifAbsent, conf);
          }
        }
      };
    }
  }
}
