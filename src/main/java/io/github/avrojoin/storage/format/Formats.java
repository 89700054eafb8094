package io.github.avrojoin.storage.format;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.spec.Table;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;

/** The formats that {@code META-INF/services} lists. */
public final class Formats {
  private static final List<FileFormat> ALL =
      ServiceLoader.load(FileFormat.class, Formats.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private Formats() {}

  /** The format of a file, by its first bytes. What no format recognizes is read as text. */
  public static ReadableFormat of(InputFile file, FSDataInputStream in, Table options)
      throws IOException {
    byte[] head = in.readNBytes(ReadableFormat.HEAD_BYTES);
    Optional<ReadableFormat> known =
        all(ReadableFormat.class)
            .filter(format -> format.recognizes(head, file.name()))
            .findFirst();
    Compression compression = Compression.of(head, file.name());
    if (known.isEmpty() && compression != Compression.NONE) {
      byte[] inner = file.head(compression, in);
      known =
          all(ReadableFormat.class)
              .filter(format -> format.isText() && format.recognizes(inner, file.name()))
              .findFirst();
    }
    return known
        .filter(format -> !format.yieldsToText(options, file.name()))
        .orElseGet(Formats::text);
  }

  public static ReadableFormat text() {
    return readable("text");
  }

  public static ReadableFormat readable(String name) {
    return named(ReadableFormat.class, name);
  }

  public static WritableFormat writable(String name) {
    return named(WritableFormat.class, name);
  }

  public static List<WritableFormat> writable() {
    return all(WritableFormat.class).toList();
  }

  private static <T extends FileFormat> T named(Class<T> type, String name) {
    return all(type)
        .filter(format -> format.name().equals(name))
        .findFirst()
        .orElseThrow(
            () ->
                Problem.failed(
                    "The format "
                        + name
                        + " is missing. A jar that holds avrojoin must keep its"
                        + " META-INF/services."));
  }

  private static <T> Stream<T> all(Class<T> type) {
    return ALL.stream().filter(type::isInstance).map(type::cast);
  }

  public static TableFileFormat ofTableFiles() {
    return named(TableFileFormat.class, "parquet");
  }
}
