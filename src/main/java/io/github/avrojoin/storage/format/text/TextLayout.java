package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.CellRuns;
import io.github.avrojoin.storage.format.FileLayout;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RowBatches;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.format.StoredForm;
import io.github.avrojoin.storage.format.TextStyle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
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
    return new RowBatches(new TextReader(slice, this, request, in, rejects), request);
  }

  @Override
  public boolean guessesRowStarts() {
    return true;
  }

  @Override
  public boolean readsBlocks() {
    return false;
  }

  /**
   * The file must have the table's columns in their order, and differ from the style only in its
   * quotes.
   */
  @Override
  public Optional<FileLayout> withCellRuns(Schema table, Schema fused, TextStyle style) {
    if (!schema.equals(table)
        || !cells.equals(IntStream.range(0, width).boxed().toList())
        || !dialect.delimiter().equals(style.delimiter())
        || !dialect.delimiter().matches("[\\x01-\\x7f]")
        || !dialect.quote().equals("\"")
        || !dialect.escape().isEmpty()
        || !nulls.texts().stream().allMatch(text -> text.isEmpty() || text.equals(NullCells.HIVE))
        || !nulls.texts().contains("")
        || !style.nullText().isEmpty()
        || style.spreadsheetSafe()) {
      return Optional.empty();
    }
    List<Integer> firstCells = new ArrayList<>();
    int next = 0;
    for (Column column : Column.of(fused)) {
      firstCells.add(next);
      next += CellRuns.names(column).size();
    }
    return Optional.of(reading(fused, firstCells));
  }

  TextLayout reading(Schema record, List<Integer> firstCells) {
    return new TextLayout(
        record,
        firstCells,
        width,
        storage,
        dialect,
        dataStart,
        linesAbove,
        footerLines,
        strayQuotes,
        checks,
        nulls,
        valueFormat,
        storedForm,
        facts);
  }
}
