package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.fs.FileSystems;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.hadoop.HadoopInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** How Iceberg's library reaches the files of a table. */
final class IcebergFiles implements FileIO {
  private static final long serialVersionUID = 1L;

  private final transient Configuration conf;
  private String recorded = "";
  private String actual = "";

  IcebergFiles(Configuration conf) {
    this.conf = conf;
  }

  /**
   * Its files name each other by full paths. In a copy of a table, those must lead to the copies.
   */
  void moved(String recordedFolder, Path actualFolder) {
    recorded = spelledOneWay(recordedFolder).replaceFirst("/*$", "/");
    actual = actualFolder.toString().replaceFirst("/*$", "/");
  }

  private static String spelledOneWay(String location) {
    return location.replaceFirst("^file:/+", "/").replaceFirst("^s3[an]:", "s3:");
  }

  Path locate(String location) {
    String spelled = spelledOneWay(location);
    return StoredFiles.locate(
        !recorded.isEmpty() && spelled.startsWith(recorded)
            ? actual + spelled.substring(recorded.length())
            : location,
        conf);
  }

  @Override
  public InputFile newInputFile(String location) {
    Path path = locate(location);
    try {
      return new Recorded(
          location, HadoopInputFile.fromPath(path, FileSystems.of(path, conf), conf));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public OutputFile newOutputFile(String location) {
    Path path = locate(location);
    return new OutputFile() {
      /** The files that name this one must do so by the table's recorded folder. */
      @Override
      public String location() {
        return location;
      }

      @Override
      public InputFile toInputFile() {
        return newInputFile(location);
      }

      /** The library gives each file a name of its own. */
      @Override
      public PositionOutputStream create() {
        return createOrOverwrite();
      }

      @Override
      public PositionOutputStream createOrOverwrite() {
        try {
          return new Synced(path, LogFiles.create(path, conf));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }

  private static final class Synced extends PositionOutputStream {
    private final Path path;
    private final FSDataOutputStream out;

    Synced(Path path, FSDataOutputStream out) {
      this.path = path;
      this.out = out;
    }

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
      out.close();
      LogFiles.sync(path);
    }
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  @Override
  public void deleteFile(String location) {
    Path path = locate(location);
    try {
      FileSystems.of(path, conf).delete(path, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * A file under the location that it was asked for by. A JDBC catalog compares that text on a
   * commit.
   */
  private record Recorded(String location, InputFile file) implements InputFile {
    @Override
    public long getLength() {
      return file.getLength();
    }

    @Override
    public SeekableInputStream newStream() {
      return file.newStream();
    }

    @Override
    public boolean exists() {
      return file.exists();
    }
  }
}
