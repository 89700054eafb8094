package io.github.avrojoin.storage.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.problem.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * An Iceberg table with no catalog. As in Iceberg's Hadoop tables, whoever makes the file {@code
 * vN.metadata.json} has committed version N. Iceberg's own class does that with a rename, which on
 * a local disk can replace the commit of another process.
 */
final class IcebergFolder implements TableOperations {
  private static final Pattern NUMBERED =
      Pattern.compile("v(\\d{1,9})(\\.gz)?\\.metadata\\.json(\\.gz)?");

  private final Path path;
  private final IcebergFiles files;
  private final Configuration conf;
  private String location = "";
  private @Nullable Path file;
  private @Nullable TableMetadata current;

  private IcebergFolder(Path path, IcebergFiles files, Configuration conf) {
    this.path = path;
    this.files = files;
    this.conf = conf;
  }

  /** {@code path} is the table's folder or a metadata file. */
  static IcebergFolder open(Path path, IcebergFiles files, Configuration conf) throws IOException {
    IcebergFolder table = new IcebergFolder(path, files, conf);
    TableMetadata metadata = table.load();
    Path folder = table.file().getParent();
    table.location = metadata.location().replaceFirst("/+$", "");
    if (folder.getName().equals("metadata")
        && (!table.file().equals(path)
            || !metadata.properties().containsKey(TableProperties.WRITE_METADATA_LOCATION))) {
      files.moved(metadata.location(), folder.getParent());
    }
    return table;
  }

  /** A new table that is put together at {@code staged}, and will lie at {@code location}. */
  static IcebergFolder staging(
      String location, Path staged, IcebergFiles files, Configuration conf) {
    IcebergFolder table = new IcebergFolder(staged, files, conf);
    table.location = location;
    files.moved(location, staged);
    return table;
  }

  /** The current metadata file. */
  Path file() {
    return Objects.requireNonNull(file);
  }

  private TableMetadata load() throws IOException {
    Path latest =
        LakeFormat.isIcebergMetadata(path.getName())
            ? path
            : VersionHint.currentMetadata(path, files, conf);
    if (current == null || !latest.equals(file)) {
      TableMetadata read = TableMetadataParser.read(files, latest.toString());
      if (current != null && !Objects.equals(current.uuid(), read.uuid())) {
        throw new CommitFailedException("Another table has taken its place");
      }
      current = read;
      file = latest;
    }
    return current;
  }

  void requireWritable() {
    if (file().equals(path)) {
      throw Problem.invalid(
          "a metadata file is only one version. Name the table's folder, or the table in its"
              + " catalog");
    }
    if (!NUMBERED.matcher(file().getName()).matches()
        || Objects.requireNonNull(current)
            .properties()
            .containsKey(TableProperties.WRITE_METADATA_LOCATION)) {
      throw Problem.invalid(
          "it belongs to a catalog, which would not see a commit in its folder. Name it as"
              + " iceberg:NAMESPACE.TABLE, with that catalog");
    }
  }

  @Override
  public @Nullable TableMetadata current() {
    return current;
  }

  @Override
  public @Nullable TableMetadata refresh() {
    try {
      return current == null ? null : load();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // The library knows a version by its object.
  public void commit(@Nullable TableMetadata base, TableMetadata next) {
    if (base != current) {
      throw new CommitFailedException("The commit builds on an old version");
    }
    Path folder = new Path(path, "metadata");
    int version = file == null ? 1 : numberOf(file) + 1;
    String codec =
        next.property(
            TableProperties.METADATA_COMPRESSION, TableProperties.METADATA_COMPRESSION_DEFAULT);
    Path written = new Path(folder, "v" + version + TableMetadataParser.getFileExtension(codec));
    try {
      LogFiles.write(written, encode(next, TableMetadataParser.Codec.fromName(codec)), false, conf);
    } catch (FileAlreadyExistsException taken) {
      throw new CommitFailedException(taken, "Version %d is taken", version);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try {
      // Some readers go by the hint alone, so it must not fall behind that of a faster writer.
      for (int hinted = 0; hinted < version; version = numberOf(file())) {
        hinted = version;
        VersionHint.write(path, hinted, conf);
        load();
      }
      CatalogUtil.deleteRemovedMetadataFiles(files, base, next);
    } catch (IOException e) {
      // The version is committed, and is found from an older hint. A new table has none.
      if (base == null) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private static byte[] encode(TableMetadata metadata, TableMetadataParser.Codec codec)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        codec == TableMetadataParser.Codec.GZIP ? new GZIPOutputStream(bytes) : bytes) {
      out.write(TableMetadataParser.toJson(metadata).getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private static int numberOf(Path metadata) {
    return Integer.parseInt(NUMBERED.matcher(metadata.getName()).replaceFirst("$1"));
  }

  @Override
  public FileIO io() {
    return files;
  }

  @Override
  public String metadataFileLocation(String name) {
    return location + "/metadata/" + name;
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(
        location, current == null ? Map.of() : current.properties());
  }
}
