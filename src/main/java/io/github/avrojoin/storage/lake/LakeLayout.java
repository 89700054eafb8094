package io.github.avrojoin.storage.lake;

import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.FileLayout;
import io.github.avrojoin.storage.format.FileSummary;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.format.StoredForm;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A data file as its table's rows: with the snapshot's columns, its partition's values, and without
 * its deleted rows.
 */
final class LakeLayout implements FileLayout {
  private static final long serialVersionUID = 1L;

  final LakeSchema columns;
  final Map<String, byte[]> constants;
  final Deletes deletes;
  private final String table;
  private final transient FileSummary summary;
  private final transient Supplier<FileLayout> opener;
  private @Nullable FileLayout stored;

  /** {@code table} says what it is part of, such as "a Delta table at version 3". */
  LakeLayout(Supplier<FileLayout> opener, LakeSchema columns, ListedFile listed, String table) {
    this.opener = opener;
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
    return stored().dataStart();
  }

  @Override
  public boolean splittable() {
    return stored().splittable() && (stored().numbersRows() || deletes.positions().isEmpty());
  }

  @Override
  public List<Long> splitPoints() {
    return splittable() ? stored().splitPoints() : List.of();
  }

  @Override
  public boolean readsBlocks() {
    return splittable() && stored().readsBlocks();
  }

  @Override
  public boolean guessesRowStarts() {
    return stored().guessesRowStarts();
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
    return stored().storedForm().refused("it is " + table);
  }

  @Override
  public Map<String, String> facts() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("table", table);
    facts.putAll(stored().facts());
    return facts;
  }

  /** The file's own layout, which is read when it is first needed. */
  synchronized FileLayout stored() {
    if (stored == null) {
      stored = opener.get();
    }
    return stored;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    stored();
    out.defaultWriteObject();
  }
}
