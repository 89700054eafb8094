package io.github.avrojoin.storage.table;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.AbsentFields;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.DataFile;
import java.util.function.Function;
import org.apache.avro.Schema;

/** Fills in the {@link HiddenColumn} of a scan. */
final class HiddenValues implements Function<Batch, Vector> {
  private final BatchReader stored;
  private final ByteBuilder lackedByFile = new ByteBuilder();
  private final Flat values = new Flat();

  HiddenValues(Schema wanted, DataFile file, BatchReader stored) {
    this.stored = stored;
    if (HiddenColumn.ABSENT.ends(wanted)) {
      new AbsentFields(
              AbsentFields.of(HiddenColumn.ABSENT.cutFrom(wanted), file.layout().schema())
                  .paths()
                  .stream()
                  .filter(path -> !file.partition().containsKey(path.get(0)))
                  .toList())
          .write(lackedByFile);
    }
  }

  @Override
  public Vector apply(Batch rows) {
    Flat own = stored.hidden();
    if (own != null && lackedByFile.length() == 0) {
      return own;
    }
    values.reset(rows.size(), false);
    for (int i = 0; i < rows.size(); i++) {
      ByteBuilder value = values.start(i);
      value.add(lackedByFile);
      if (own != null) {
        value.add(own.bytes, own.starts[i], own.ends[i]);
      }
      values.end(i);
    }
    return values;
  }
}
