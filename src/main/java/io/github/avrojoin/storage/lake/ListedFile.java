package io.github.avrojoin.storage.lake;

import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.storage.format.FileSummary;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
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
  public boolean rulesOut(ColumnRange wanted) {
    byte[] constant = constants.get(wanted.column());
    return constant == null
        ? statistics.rulesOut(wanted)
        : !ValueRange.ofValue(columns.field(wanted.column()).type(), ByteSlice.of(constant))
            .overlaps(wanted.values());
  }

  @Override
  public Optional<byte[]> constant(String column) {
    return Optional.ofNullable(constants.get(column));
  }

  ListedFile with(Deletes others) {
    return new ListedFile(path, length, format, columns, constants, statistics, others);
  }

  @Override
  public Optional<ValueRange> values(String column) {
    byte[] constant = constants.get(column);
    return constant == null
        ? statistics.values(column)
        : Optional.of(ValueRange.ofValue(columns.field(column).type(), ByteSlice.of(constant)));
  }

  @Override
  public OptionalLong rows() {
    OptionalLong stored = statistics.rows();
    return stored.isEmpty() || !deletes.values().isEmpty()
        ? OptionalLong.empty()
        : OptionalLong.of(stored.getAsLong() - deletes.positions().getLongCardinality());
  }
}
