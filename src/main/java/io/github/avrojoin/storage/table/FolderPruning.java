package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Filter;
import io.github.avrojoin.data.expression.Predicates;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.SchemaMerge;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.FileSummary;
import java.util.List;
import java.util.Optional;
import org.apache.avro.Schema;

/**
 * Leaves out the files whose {@code k=v} folders, or whose entries in a table's log, rule out every
 * row.
 */
public final class FolderPruning {
  private FolderPruning() {}

  /** The table without the files for which a condition on its columns cannot be true. */
  public static SourceTable prune(SourceTable table, Expression condition) {
    List<Integer> fields = List.copyOf(condition.fields());
    Schema record = Records.project(table.schema(), fields);
    List<Column> columns = Column.of(record);
    if (fields.isEmpty()
        || table.files().stream()
            .allMatch(file -> file.partition().isEmpty() && !isSummarized(file, table))) {
      return table;
    }
    List<ColumnRange> implied = Predicates.of(condition, table.columns());
    Filter filter = condition.moved(fields::indexOf).filter(columns);
    RowBatcher batcher = new RowBatcher(record, 1);
    return table.withFiles(
        table.files().stream()
            .filter(
                file -> {
                  try {
                    FileSummary summary =
                        isSummarized(file, table) ? file.layout().summary() : FileSummary.NONE;
                    return implied.stream().noneMatch(summary::rulesOut)
                        && folderValues(file, summary, columns)
                            .map(
                                values -> {
                                  batcher.add(values);
                                  return filter.select(batcher.take()).size() > 0;
                                })
                            .orElse(true);
                  } catch (Problem leftToTheJob) {
                    return true;
                  }
                })
            .toList());
  }

  /** A summary speaks of the file's own types, which a reader schema may change. */
  private static boolean isSummarized(DataFile file, SourceTable table) {
    return !file.layout().summary().equals(FileSummary.NONE)
        && file.layout().schema().equals(table.schema());
  }

  /** Empty unless its partition gives all these columns their values. */
  private static Optional<ByteSlice> folderValues(
      DataFile file, FileSummary summary, List<Column> columns) {
    List<Column> stored = Column.of(file.layout().schema());
    ByteBuilder values = new ByteBuilder();
    for (Column column : columns) {
      Optional<byte[]> constant = summary.constant(column.name());
      if (constant.isPresent()) {
        values.add(constant.get());
        continue;
      }
      String value = file.partition().get(column.name());
      if (value == null || SchemaMerge.find(column, columns, stored) >= 0) {
        return Optional.empty();
      }
      values.add(PartitionFolders.encode(column, value));
    }
    return Optional.of(values.slice());
  }
}
