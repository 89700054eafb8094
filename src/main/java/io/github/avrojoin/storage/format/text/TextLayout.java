package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.FileLayout;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.format.StoredForm;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * How one text file is read.
 *
 * @param schema the columns that are read, in the file's order
 * @param cells the position of each of them among a row's cells
 * @param width the number of cells in a row
 * @param linesAbove the lines before the first row
 * @param footerLines the lines with content after the last row
 * @param strayQuotes whether the first rows have quotes within unquoted cells
 */
record TextLayout(
    Schema schema,
    List<Integer> cells,
    int width,
    TextStorage storage,
    Dialect dialect,
    long dataStart,
    long linesAbove,
    int footerLines,
    boolean strayQuotes,
    RowChecks checks,
    NullCells.Rule nulls,
    ValueFormat valueFormat,
    StoredForm storedForm,
    Map<String, String> facts)
    implements FileLayout {
  @Override
  public boolean splittable() {
    return storage.isPlain();
  }

  @Override
  public BatchReader open(
      Slice slice, ScanRequest request, FSDataInputStream in, RejectSink rejects)
      throws IOException {
    return new TextReader(slice, this, request, in, rejects);
  }

  @Override
  public boolean guessesRowStarts() {
    return true;
  }

  @Override
  public boolean readsBlocks() {
    return false;
  }
}
