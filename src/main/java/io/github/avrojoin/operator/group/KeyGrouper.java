package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.BatchSink;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Keys;
import java.io.IOException;
import java.util.List;
import org.apache.avro.Schema;

/** Groups rows by the key of a join. Those whose key cannot match stay as they are. */
class KeyGrouper extends Grouper {
  private final KeyEncoder encoder;
  private final Selection selected = new Selection();
  private final Batch some;
  private final Flat someKeys = new Flat();

  KeyGrouper(Schema rows, KeySpec key, List<Accumulator> accumulators) {
    super(accumulators);
    encoder = new KeyEncoder(rows, key);
    some = new Batch(rows.getFields().size());
  }

  @Override
  Batch number(Batch rows, KeyNumbers numbers, int[] groups, BatchSink ungrouped)
      throws IOException {
    Keys keys = encoder.encode(rows);
    if (keys.allCanMatch()) {
      numbers.number(keys.values(), groups);
      return rows;
    }
    ungrouped.accept(select(rows, keys, false));
    Batch keyed = select(rows, keys, true);
    numbers.number(keys.values().select(selected, someKeys), groups);
    return keyed;
  }

  private Batch select(Batch rows, Keys keys, boolean canMatch) {
    selected.reset(rows.size());
    for (int i = 0; i < rows.size(); i++) {
      if (keys.canMatch(i) == canMatch) {
        selected.add(i);
      }
    }
    return some.select(rows, selected);
  }
}
