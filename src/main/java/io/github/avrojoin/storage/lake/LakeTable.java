package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.InParallel;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.SchemaDescriber;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.avro.Schema;

/** Describes a Delta or Iceberg table at one snapshot. */
public final class LakeTable {
  private LakeTable() {}

  /**
   * Lists a table, without the files that its conditions rule out.
   *
   * @param wanted gives the ranges of the conditions, once the columns are known
   */
  public static Describer.Description describe(
      LakeAddress address,
      String name,
      Table request,
      Function<Schema, List<ColumnRange>> wanted,
      Lakes lakes)
      throws IOException {
    TableLog log =
        lakes.attempt("read", name, address, () -> lakes.log(address, request.snapshot()));
    List<ListedFile> listed =
        lakes.attempt(
            "read",
            name,
            address,
            () -> {
              // A reader schema may give a column another type, and so its conditions another
              // meaning.
              List<ColumnRange> pruning =
                  request.schema().isPresent() ? List.of() : wanted.apply(log.columns().record);
              return log.files(file -> pruning.stream().noneMatch(file::rulesOut));
            });
    String table = address.format().noun() + " at " + log.snapshot();
    List<DataFile> files = new ArrayList<>();
    if (lakes.isRevised(address)
        && listed.stream().allMatch(file -> FileSystems.isLocal(file.path()))) {
      for (ListedFile file : listed) {
        files.add(lakes.stored.describeUnopened(file, table));
      }
    } else if (!listed.isEmpty()) {
      files.addAll(
          InParallel.map(
              listed,
              InParallel.threadsFor(listed.get(0).path()),
              file -> lakes.stored.describe(file, table)));
    }
    Optional<Schema> reader = request.schema().map(Records::of);
    reader.ifPresent(schema -> SchemaDescriber.check(schema, files, Set.of()));
    return new Describer.Description(
        files, reader.orElse(log.columns().record), Set.of(), Set.of());
  }
}
