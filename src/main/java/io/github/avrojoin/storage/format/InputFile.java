package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.fs.FileVersion;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * A file that has been listed.
 *
 * @param partition the values of the {@code k=v} folders above it; a null value is left out
 */
public record InputFile(
    String name, Path path, FileVersion version, Map<String, String> partition) {
  public DataFile with(FileLayout layout) {
    return new DataFile(name, path.toUri(), version, layout, partition);
  }

  /** The first bytes of the text that it holds. */
  public byte[] head(Unpacking unpacking, FSDataInputStream in) throws IOException {
    try (InputStream text = unpack(unpacking, in)) {
      return text.readNBytes(ReadableFormat.HEAD_BYTES);
    } catch (IOException e) {
      if (unpacking.equals(Compression.NONE)) {
        throw e;
      }
      throw new RowFault(name, 0, 0, unpacking.explain(e));
    }
  }

  /** The text that it holds. Closing that frees the codec, and leaves the file open. */
  public InputStream unpack(Unpacking unpacking, FSDataInputStream in) throws IOException {
    return unpacking.open(
        new FSDataInputStream(in) {
          @Override
          public void close() {}
        },
        version.length());
  }

  /** The compression that its first bytes announce. */
  public Compression compression(FSDataInputStream in) throws IOException {
    return Compression.of(head(Compression.NONE, in), name);
  }
}
