package io.github.avrojoin.storage.format.orc;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.FileLayout;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;
import org.apache.orc.util.StreamWrapperFileSystem;

/**
 * What the driver keeps of a file's tail.
 *
 * @param splitPoints where its stripes start
 */
record OrcLayout(Schema schema, List<Long> splitPoints, Map<String, String> facts)
    implements FileLayout {
  static OrcLayout read(
      InputFile file, FSDataInputStream in, Function<TypeDescription, Schema> schemas) {
    try (Reader reader = open(in, file.version().length())) {
      if (reader.getEncryptionVariants().length > 0) {
        throw Problem.invalid(
            file.name() + " has encrypted columns, which avrojoin does not read.");
      }
      return new OrcLayout(
          schemas.apply(reader.getSchema()),
          reader.getStripes().stream().map(StripeInformation::getOffset).toList(),
          Map.of(
              "format",
              "ORC, known by its first bytes, in "
                  + Display.count(reader.getStripes().size(), "stripe")));
    } catch (Problem e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw corrupt(file.name(), e);
    }
  }

  /** Times are read as if in UTC and the proleptic calendar, whatever this machine's zone is. */
  static Reader open(FSDataInputStream in, long length) throws IOException {
    Configuration none = new Configuration(false);
    Path path = new Path("/file");
    Reader reader =
        OrcFile.createReader(
            path,
            OrcFile.readerOptions(none)
                .filesystem(new StreamWrapperFileSystem(in, path, length, none))
                .useUTCTimestamp(true)
                .convertToProlepticGregorian(true));
    // For a file that names no calendar. Only Java's writer ever counted old days in the Julian
    // one.
    OrcConf.PROLEPTIC_GREGORIAN_DEFAULT.setBoolean(
        none,
        reader.getWriterVersion().getWriterImplementation()
            != OrcFile.WriterImplementation.ORC_JAVA);
    return reader;
  }

  static RowFault corrupt(String file, Exception cause) {
    return new RowFault(
        file,
        0,
        0,
        "the ORC data is truncated, corrupt or cannot be read: "
            + Display.visible(
                Display.cut(FileSystems.reason(cause).replaceFirst("^\\w+Exception: ", ""), 200))
            + ".");
  }

  @Override
  public long dataStart() {
    return "ORC".length();
  }

  @Override
  public boolean splittable() {
    return true;
  }

  @Override
  public boolean readsBlocks() {
    return false;
  }

  @Override
  public BatchReader open(
      Slice slice, ScanRequest request, FSDataInputStream in, RejectSink rejects) {
    try {
      return new OrcReader(slice, request, in);
    } catch (IOException | RuntimeException e) {
      throw corrupt(slice.file().name(), e);
    }
  }

  @Override
  public FileLayout withSchema(Schema given) {
    return new OrcLayout(given, splitPoints, facts);
  }

  @Override
  public boolean readsTimesInAnyUnit() {
    return true;
  }
}
