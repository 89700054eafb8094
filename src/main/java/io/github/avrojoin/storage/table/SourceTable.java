package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.problem.Feedback;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.FileFormat;
import io.github.avrojoin.storage.format.Formats;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.ReadableFormat;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/**
 * A table whose files have been found and described, and how a job reads it.
 *
 * @param name what messages call it
 * @param knownRows how many rows its files have, if the run wrote them itself
 */
public record SourceTable(
    String name, FileFormat format, TableScan scan, List<DataFile> files, OptionalLong knownRows) {

  /** The files that one job hands to the next. */
  public static SourceTable handedOver(
      String name,
      WriteSpec spec,
      List<WorkFile> parts,
      long rows,
      Feedback feedback,
      Configuration conf)
      throws IOException {
    ReadableFormat format = Formats.readable(spec.formatName());
    Describer describer =
        format.describer(
            new ReadContext(
                Table.at(name), ValueFormat.PLAIN, List.of(), Map.of(), Set.of(), feedback));
    List<InputFile> files =
        parts.stream()
            .map(
                part ->
                    new InputFile(
                        WorkFile.nameOf(part.path()), part.path(), part.version(), Map.of()))
            .toList();
    StoredTable.lookAt(files, describer, (file, in) -> {}, conf);
    return new SourceTable(
        name,
        format,
        new TableScan(spec.schema(), Set.of(), ValueFormat.PLAIN),
        parts.isEmpty() ? List.of() : describer.finish().files(),
        OptionalLong.of(rows));
  }

  /** The record of all its columns, whichever are read. */
  public Schema schema() {
    return scan.schema();
  }

  public List<Column> columns() {
    return Column.of(schema());
  }

  /** The stored size. */
  public long bytes() {
    return files.stream().mapToLong(DataFile::length).sum();
  }

  public SourceTable withScan(TableScan other) {
    return new SourceTable(name, format, other, files, knownRows);
  }

  public SourceTable withFiles(List<DataFile> others) {
    return new SourceTable(name, format, scan, others, knownRows);
  }
}
