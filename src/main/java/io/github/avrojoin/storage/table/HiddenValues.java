package io.github.avrojoin.storage.table;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.storage.format.AbsentFields;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.HiddenColumn;
import io.github.avrojoin.storage.format.RowReader;
import java.io.IOException;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Fills in the {@link HiddenColumn} of a scan. */
final class HiddenValues {
  private final RowReader stored;
  private final boolean isText;
  private final Row filled;
  private final ByteBuilder lackedByFile = new ByteBuilder();
  private final ByteBuilder value = new ByteBuilder();
  private final ByteBuilder bytes = new ByteBuilder();

  private HiddenValues(Schema wanted, DataFile file, RowReader stored) {
    this.stored = stored;
    isText = HiddenColumn.TEXT.ends(wanted);
    filled = new Row(wanted);
    Schema shown =
        Records.project(wanted, IntStream.range(0, wanted.getFields().size() - 1).boxed().toList());
    new AbsentFields(
            AbsentFields.of(shown, file.layout().schema()).paths().stream()
                .filter(path -> !file.partition().containsKey(path.get(0)))
                .toList())
        .write(lackedByFile);
  }

  /** Null if the rows have no such column. */
  static @Nullable HiddenValues of(Schema wanted, DataFile file, RowReader stored) {
    return HiddenColumn.TEXT.ends(wanted) || HiddenColumn.ABSENT.ends(wanted)
        ? new HiddenValues(wanted, file, stored)
        : null;
  }

  Row fill(Row row) throws IOException {
    value.clear();
    if (isText) {
      stored.text().copyTo(value);
    } else {
      value.add(lackedByFile);
      stored.absent().write(value);
    }
    bytes.clear();
    row.bytes().copyTo(bytes);
    // No file has the column, so the row ends in the one byte of its null.
    bytes.setLength(bytes.length() - 1);
    bytes.addLong(1);
    value.slice().copySizedTo(bytes);
    return filled.wrap(bytes.slice());
  }
}
