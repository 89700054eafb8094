package io.github.avrojoin.lake;

import io.github.avrojoin.format.FileSummary;
import io.github.avrojoin.key.Condition;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.value.ValueFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.Path;

/**
 * A file as a log lists it.
 *
 * @param format the name of its format
 * @param constants the encoded values of its partition, by column
 * @param statistics what rules it out by its other columns
 */
record ListedFile(
    Path path,
    long length,
    String format,
    LakeSchema columns,
    Map<String, byte[]> constants,
    FileSummary statistics,
    Deletes deletes)
    implements FileSummary {
  @Override
  public boolean rulesOut(Condition condition) {
    byte[] constant = constants.get(condition.column());
    try {
      if (constant == null) {
        return statistics.rulesOut(condition);
      }
      Schema record =
          LakeField.record("avrojoin.Partition", List.of(columns.field(condition.column())));
      return !condition
          .compile(record, 0, false, ValueFormat.PLAIN, warning -> {})
          .test(new Row(record).wrap(ByteSlice.of(constant)));
    } catch (Problem leftToTheFilter) {
      return false;
    }
  }

  @Override
  public Optional<byte[]> constant(String column) {
    return Optional.ofNullable(constants.get(column));
  }

  ListedFile with(Deletes others) {
    return new ListedFile(path, length, format, columns, constants, statistics, others);
  }
}
