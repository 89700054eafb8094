package io.github.avrojoin.storage.lake;

import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.FileLayout;
import io.github.avrojoin.storage.format.FileSummary;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.format.StoredForm;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * A data file as its table's rows: with the snapshot's columns, its partition's values, and without
 * its deleted rows.
 */
final class LakeLayout implements FileLayout {
  private static final long serialVersionUID = 1L;

  final FileLayout stored;
  final LakeSchema columns;
  final Map<String, byte[]> constants;
  final Deletes deletes;
  private final String table;
  private final transient FileSummary summary;

  /** {@code table} says what it is part of, such as "a Delta table at version 3". */
  LakeLayout(FileLayout stored, LakeSchema columns, ListedFile listed, String table) {
    this.stored = stored;
    this.columns = columns;
    this.table = table;
    constants = listed.constants();
    deletes = listed.deletes();
    summary = listed;
  }

  @Override
  public Schema schema() {
    return columns.record;
  }

  @Override
  public long dataStart() {
    return stored.dataStart();
  }

  @Override
  public boolean splittable() {
    return stored.splittable() && (stored.numbersRows() || deletes.positions().isEmpty());
  }

  @Override
  public List<Long> splitPoints() {
    return splittable() ? stored.splitPoints() : List.of();
  }

  @Override
  public boolean readsBlocks() {
    return splittable() && stored.readsBlocks();
  }

  @Override
  public boolean guessesRowStarts() {
    return stored.guessesRowStarts();
  }

  @Override
  public FileSummary summary() {
    return summary;
  }

  @Override
  public BatchReader open(
      Slice slice, ScanRequest request, FSDataInputStream in, RejectSink rejects)
      throws IOException {
    return new LakeReader(slice, this, request, in, rejects);
  }

  @Override
  public StoredForm storedForm() {
    return stored.storedForm().refused("it is " + table);
  }

  @Override
  public Map<String, String> facts() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("table", table);
    facts.putAll(stored.facts());
    return facts;
  }
}
