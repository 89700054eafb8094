package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a Delta or Iceberg table is: at a path, or in a catalog.
 *
 * @param typed as it was given
 * @param path its folder, or an Iceberg metadata file; null in a catalog
 * @param catalog the file with the catalog's properties; null at a path
 */
public record LakeAddress(
    LakeFormat format, String typed, @Nullable Path path, @Nullable String catalog) {
  private static final String PREFIX = "iceberg:";

  public static boolean isInCatalog(String typed) {
    return typed.startsWith(PREFIX);
  }

  public static LakeAddress inCatalog(String typed, Optional<String> catalog) {
    if (!typed.matches(PREFIX + "[^./]+(\\.[^./]+)+")) {
      throw Problem.invalid(
          "A table of a catalog is named iceberg:NAMESPACE.TABLE, not "
              + Display.quote(typed)
              + ".");
    }
    return new LakeAddress(
        LakeFormat.ICEBERG,
        typed,
        null,
        catalog.orElseThrow(
            () ->
                Problem.invalid(
                    Message.of(
                        "{} needs --catalog FILE, with the properties of its catalog.",
                        Display.visible(typed)))));
  }

  /** NAMESPACE.TABLE, for a table of a catalog. */
  String identifier() {
    return typed.substring(PREFIX.length());
  }

  /** What is equal for two spellings of one table. */
  public Object identity() {
    return path == null ? List.of(typed, Objects.requireNonNull(catalog)) : FileSystems.real(path);
  }
}
