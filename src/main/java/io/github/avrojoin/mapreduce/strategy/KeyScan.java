package io.github.avrojoin.mapreduce.strategy;

import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.storage.table.SourceTable;
import io.github.avrojoin.storage.table.TableScan;
import java.util.List;
import org.apache.avro.Schema;

/** One side of a join, read for its keys alone. */
record KeyScan(SourceTable table, KeySpec key) {
  static KeyScan of(SourceTable table, KeySpec key) {
    TableScan scan = table.scan();
    if (!scan.transforms().isEmpty()) {
      return new KeyScan(table, key);
    }
    List<Integer> fields =
        key.columns().stream().map(column -> column.path().get(0)).distinct().sorted().toList();
    return new KeyScan(
        table.withScan(
            scan.of(fields.stream().map(scan.columns()::get).toList(), scan.predicates())),
        key.moved(fields::indexOf));
  }

  /** The record of the rows that tasks get. */
  Schema rows() {
    return table.scan().output();
  }
}
