package io.github.avrojoin.command.discover;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.key.KeyEncoder;
import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.key.Keys;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.planner.logical.Stage;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.table.OpenTable;
import io.github.avrojoin.storage.table.Sampler;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** Some rows of a table in memory, or all of them if it is small. */
final class TableSample {
  private static final long SMALL_BYTES = 8 << 20;
  private static final long MOST_CELLS = 1_200_000;
  private static final long MOST_SAMPLED_CELLS = 300_000;
  private static final int PLACES = 16;
  private static final int MOST_BAD_ROWS = 2;
  private static final long MOST_BYTES = 32 << 20;

  final OpenTable table;
  final Schema schema;
  final List<ByteSlice> rows = new ArrayList<>();

  /** The table's rows for each of the sample's. */
  final double scale;

  final boolean whole;
  private long mostCells = MOST_CELLS;
  private long seen;
  private long heldBytes;
  private final RowEncoder encoder;

  TableSample(OpenTable table, Configuration conf) throws IOException {
    this.table = table;
    SourceTable source = Stage.reading(table).asTable().orElseThrow();
    schema = source.scan().output();
    encoder = new RowEncoder(schema);
    // A few bad rows do not change what a table joins on, but mostly bad ones mean that it is
    // misread.
    long[] bad = new long[1];
    RejectSink fewAtMost =
        (fault, text) -> {
          if (++bad[0] > seen + MOST_BAD_ROWS) {
            throw fault;
          }
        };
    boolean fits =
        source.bytes() <= SMALL_BYTES
            && Sampler.scan(source, SMALL_BYTES, conf, fewAtMost, () -> this::keep).whole()
            && seen == rows.size();
    if (fits) {
      whole = true;
      scale = 1;
      return;
    }
    mostCells = MOST_SAMPLED_CELLS;
    rows.clear();
    seen = 0;
    heldBytes = 0;
    Sampler.Coverage coverage = Sampler.sample(source, PLACES, conf, this::keep);
    whole = coverage.whole() && seen == rows.size();
    scale = coverage.scale() * seen / Math.max(1, rows.size());
  }

  private void keep(Batch batch) {
    encoder.forEach(batch, this::keepRow);
  }

  private void keepRow(Row row) {
    seen++;
    if (rows.size() < Math.max(1000, mostCells / schema.getFields().size())
        && heldBytes < MOST_BYTES) {
      rows.add(ByteSlice.of(row.bytes().toArray()));
      heldBytes += row.bytes().length();
    }
  }

  void forEach(Consumer<Row> visitor) {
    Row row = new Row(schema);
    rows.forEach(bytes -> visitor.accept(row.wrap(bytes)));
  }

  KeyCounts count(KeySpec key) {
    KeyCounts counts = new KeyCounts(rows.size());
    KeyEncoder keyEncoder = KeyEncoder.onTrial(schema, key);
    RowBatcher batcher = new RowBatcher(schema);
    for (Iterator<ByteSlice> rest = rows.iterator(); rest.hasNext(); ) {
      while (rest.hasNext() && !batcher.isFull()) {
        batcher.add(rest.next());
      }
      Keys keys = keyEncoder.encode(batcher.take());
      for (int row = 0; row < keys.size(); row++) {
        if (keys.canMatch(row)) {
          counts.add(keys.hashes()[row]);
        }
      }
    }
    return counts;
  }
}
