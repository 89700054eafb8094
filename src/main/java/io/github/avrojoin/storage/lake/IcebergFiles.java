package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.fs.FileSystems;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.hadoop.HadoopInputFile;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** Finds the files of an Iceberg table, and lets its library read but never write them. */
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
      return HadoopInputFile.fromPath(path, FileSystems.of(path, conf), conf);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw new UnsupportedOperationException("tables are only read");
  }

  @Override
  public void deleteFile(String location) {
    throw new UnsupportedOperationException("tables are only read");
  }
}
