package io.github.avrojoin.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.spec.Output;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.database.DatabaseTable;
import io.github.avrojoin.storage.format.Bucket;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Formats;
import io.github.avrojoin.storage.format.StoredForm;
import io.github.avrojoin.storage.publish.KeptFiles;
import io.github.avrojoin.storage.publish.Snapshot;
import io.github.avrojoin.storage.publish.Target;
import io.github.avrojoin.storage.table.Buckets;
import io.github.avrojoin.storage.table.PartitionFolders;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * A table that is to be replaced by a new version of itself, and the form that this must have.
 *
 * @param before its files, from before it was first opened
 * @param mayStay the files that are not written again unless they hold a changed key
 */
record InPlace(
    Target target,
    Snapshot before,
    StoredForm form,
    List<String> partitionBy,
    Optional<Bucket> bucket,
    Map<String, String> avroMetadata,
    List<DataFile> mayStay) {
  /** What jobs leave beside their rows, and a new version does without. */
  private static final Pattern BY_PRODUCT =
      Pattern.compile(
          "_SUCCESS|_report\\.json|_(common_)?metadata|_(started|committed)_\\w+|\\..*\\.crc");

  static InPlace of(Command.Input base, boolean needsEveryRow, Output output, Session session)
      throws IOException {
    Table request = base.request();
    String typed = String.join(", ", request.paths());
    refuseIf(
        request.paths().size() != 1, "a stream or several paths", "it must be one file or folder");
    refuseIf(
        !request.where().isEmpty()
            || !request.filter().isEmpty()
            || request.distinct()
            || request.plainFiles(),
        typed,
        "a filter, distinct or plain files would lose some of its rows");
    refuseIf(
        Stream.of(
                    output.format(),
                    output.codec(),
                    output.recordName(),
                    output.delimiter(),
                    output.nullText(),
                    output.buckets(),
                    output.lines())
                .anyMatch(Optional::isPresent)
            || !output.partitionBy().isEmpty()
            || !output.header()
            || output.bom()
            || output.decimalComma()
            || output.spreadsheetSafe().isPresent(),
        typed,
        "it keeps its own format, dialect, codec and partitions, so the options for those do not"
            + " apply");
    Path path = FileSystems.resolve(typed, session.conf);
    // A run that was killed between its two renames has left the table aside, and this puts it
    // back.
    session.staging.beside(FileSystems.real(path));
    Optional<FileStatus> status = FileSystems.status(path, session.conf);
    Target target =
        new Target(
            Message.of("--in-place"),
            typed,
            path,
            status.filter(FileStatus::isDirectory).isPresent());
    Snapshot before = Snapshot.of(target.path(), session.conf);
    SourceTable table = CheckedPlan.open(base, Map.of(), session).source();
    refuseIf(
        DatabaseTable.of(table.format()).isPresent(),
        typed,
        "it is a database, which avrojoin only reads");
    refuseIf(status.isEmpty(), typed, "it must be one file or folder, not a glob");
    refuseIf(
        FileSystems.isObjectStore(path), typed, "an object store cannot replace it in one step");
    refuseIf(table.files().isEmpty(), typed, "it has no file that shows its format");
    refuseIf(
        request.schema().isPresent() && !table.format().takes("delimiter"),
        typed,
        "a schema would leave out whatever else its files hold");
    StoredForm form = table.files().get(0).layout().storedForm();
    for (DataFile file : table.files()) {
      StoredForm own = file.layout().storedForm();
      refuseIf(!own.obstacle().isEmpty(), typed, own.obstacle());
      refuseIf(!own.equals(form), typed, "its files differ in their dialect or codec");
    }
    List<String> partitionBy = target.folder() ? partitions(target, before, table) : List.of();
    refuseIf(
        table.format().isText()
            && table.files().get(0).layout().schema().getFields().size() + partitionBy.size()
                != table.columns().size(),
        typed,
        "some of its columns are not in all its files");
    Optional<Map<String, String>> metadata =
        table.format().sharedMetadata(table.files(), session.conf);
    refuseIf(metadata.isEmpty(), typed, "its files differ in their metadata");
    // A new row may belong in any bucket, and a bucket is one file.
    boolean filesMayStay = target.folder() && !needsEveryRow && !Buckets.anyIn(table);
    return new InPlace(
        target,
        before,
        form,
        partitionBy,
        Buckets.of(table).map(buckets -> Buckets.bucketOf(buckets.files().get(0))),
        metadata.orElseThrow(),
        table.files().stream()
            .filter(file -> filesMayStay && KeptFiles.canKeep(file.path(), target))
            .toList());
  }

  private static List<String> partitions(Target target, Snapshot before, SourceTable table) {
    String typed = target.typed();
    refuseIf(
        !before.files().containsKey(Target.SUCCESS),
        typed,
        "it is a folder with no _SUCCESS, so no job wrote it whole");
    Set<List<String>> layouts = new HashSet<>();
    before
        .files()
        .forEach(
            (relative, version) -> {
              List<String> names = List.of(relative.split("/", -1));
              if (version.length() > 0
                  && !BY_PRODUCT.matcher(names.get(names.size() - 1)).matches()) {
                List<String> folders = names.subList(0, names.size() - 1);
                refuseIf(
                    names.get(names.size() - 1).matches("(?s)[._].*|.*\\._COPYING_")
                        || !folders.stream()
                            .allMatch(
                                name ->
                                    PartitionFolders.isPartition(name) && !name.startsWith(".")),
                    typed,
                    Display.visible(relative)
                        + " is no part of a plain or partitioned table, and would be lost");
                layouts.add(folders.stream().map(PartitionFolders::column).toList());
              }
            });
    refuseIf(layouts.size() != 1, typed, "its files are not all partitioned alike");
    List<String> columns = layouts.iterator().next();
    refuseIf(
        table.files().stream()
            .anyMatch(
                file ->
                    !Collections.disjoint(
                        columns, Column.names(Column.of(file.layout().schema())))),
        typed,
        "its files hold the columns of their folders too");
    refuseIf(
        !columns.isEmpty() && Buckets.anyIn(table),
        typed,
        "it has buckets within partitions; update one partition's folder at a time");
    return columns;
  }

  static void refuseIf(boolean wrong, String table, String reason) {
    if (wrong) {
      throw Problem.invalid(
          Message.of(
              "--in-place cannot replace {}: {}. Write to another path with -o.",
              Display.visible(table),
              reason));
    }
  }

  /** The output with the table's own partitions or buckets. */
  Output arranging(Output output) {
    return bucket
        .map(own -> output.withBuckets(own.columns(), own.count()))
        .orElseGet(() -> output.withPartitionBy(partitionBy));
  }

  Destination destination() {
    return new Destination(target, Formats.writable(form.formatName()), form.gzip());
  }

  /** What each file of a table of text holds before its first row. Empty for any other table. */
  static Optional<String> headOf(SourceTable table, Configuration conf) throws IOException {
    if (!table.format().isText()) {
      return Optional.empty();
    }
    Set<String> heads = new HashSet<>();
    for (DataFile file : table.files()) {
      refuseIf(
          !file.layout()
              .schema()
              .getFields()
              .equals(table.files().get(0).layout().schema().getFields()),
          table.name(),
          "its files differ in their columns");
      try (InputStream in = file.open(conf);
          InputStream text = file.layout().storedForm().gzip() ? new GZIPInputStream(in) : in) {
        heads.add(new String(text.readNBytes((int) file.layout().dataStart()), UTF_8));
      }
    }
    refuseIf(heads.size() > 1, table.name(), "its files differ in their headers");
    return heads.stream().findFirst();
  }
}
