package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RenderedText;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a slice of delimited text: {@link OrdinaryRows} a batch at a time, and from any other row
 * on, a stretch of rows one by one.
 */
final class TextReader implements BatchReader {
  private static final int SHORTEST_STRETCH = 16;

  private final Slice slice;
  private final TextLayout layout;
  private final FSDataInputStream stored;
  private final InputStream text;
  private final RejectSink rejects;
  private final TextFaults faults;
  private final Tokenizer tokens;
  private final Schema schema;
  private final @Nullable OrdinaryRows ordinary;
  private final RowInspector inspector;
  private final RowParser parser;
  private final RowBatcher batcher;
  private final ByteBuilder encoded = new ByteBuilder();
  private final ByteSlice row = new ByteSlice();
  private final @Nullable Flat rowTexts;
  private final long start;
  private final long end;
  private final long linesAbove;

  /**
   * How many rows are next read one by one. It grows while few are ordinary, so that batches stay
   * large.
   */
  private int stretch = SHORTEST_STRETCH;

  private boolean reachedEnd;

  TextReader(
      Slice slice,
      TextLayout layout,
      ScanRequest request,
      FSDataInputStream stored,
      RejectSink rejects)
      throws IOException {
    this.slice = slice;
    this.layout = layout;
    this.stored = stored;
    this.rejects = rejects;
    faults = new TextFaults(slice.file().name(), layout.storage(), layout.valueFormat());
    start = slice.isFirst() ? layout.dataStart() : RowStart.guess(stored, slice.from(), layout);
    end = layout.splittable() ? slice.to() : Long.MAX_VALUE;
    text =
        layout.storage().decode(layout.storage().unpacking().open(stored, slice.file().length()));
    if (layout.splittable()) {
      stored.seek(start);
    } else {
      text.skipNBytes(start);
    }
    tokens =
        new Tokenizer(
            FooterTrimmer.trim(text, layout.footerLines(), layout.dialect()),
            start,
            layout.dialect(),
            layout.splittable() && slice.length() > Batch.MOST_BYTES
                ? Batch.MOST_BYTES
                : Tokenizer.SMALL_BUFFER);
    linesAbove = slice.isFirst() ? layout.linesAbove() : 0;
    inspector = new RowInspector(layout, tokens, this::fault);
    Set<Integer> wanted = new HashSet<>(request.columns());
    List<Integer> kept = new ArrayList<>();
    List<TextField> fields = new ArrayList<>();
    for (Schema.Field column : layout.schema().getFields()) {
      TextField field = TextField.of(layout.cells().get(column.pos()), column.schema());
      if (wanted.contains(column.pos()) || field.canBeBad()) {
        kept.add(column.pos());
        fields.add(field);
      }
    }
    schema = Records.project(layout.schema(), kept);
    parser = new RowParser(layout, schema, fields, tokens);
    batcher = new RowBatcher(schema);
    ordinary =
        CellScanner.reads(layout.dialect()) && layout.width() > 0 && !(text instanceof RenderedText)
            ? new OrdinaryRows(layout, fields, tokens)
            : null;
    rowTexts = request.hidden() == HiddenColumn.TEXT ? new Flat() : null;
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (ordinary != null && tokens.nextOffset() < end) {
      try {
        tokens.readAhead();
      } catch (IOException e) {
        throw faults.explain(e, tokens.rowOffset());
      }
      Batch rows = ordinary.next(end);
      if (rows.size() >= stretch) {
        stretch = SHORTEST_STRETCH;
      }
      if (rows.size() > 0) {
        if (rowTexts != null) {
          ordinary.text(rowTexts);
        }
        return rows;
      }
    }
    Batch rows = readOneByOne(stretch);
    stretch = Math.min(2 * stretch, Batch.MOST_ROWS);
    return rows;
  }

  private @Nullable Batch readOneByOne(int most) throws IOException {
    if (rowTexts != null) {
      rowTexts.reset(most, false);
    }
    while (batcher.size() < most && !batcher.isFull() && tokens.nextOffset() < end && advance()) {
      if (parseRow()) {
        int place = batcher.add(row.set(encoded));
        if (rowTexts != null) {
          rowTexts.setBytes(place, tokens.text());
        }
        if (ordinary != null) {
          ordinary.expectLikeCurrent();
        }
      }
    }
    if (rowTexts != null) {
      rowTexts.truncate(batcher.size());
    }
    return batcher.size() == 0 ? null : batcher.take();
  }

  /** Encodes the tokenizer's row, unless it is passed over or rejected. */
  private boolean parseRow() throws IOException {
    if (!TextFaults.isPlain(tokens)) {
      faults.check(tokens, layout.dialect(), line());
    }
    if (tokens.isBlank()
        || inspector.passesOver()
        || (text instanceof RenderedText rendered && rejects(rendered))) {
      return false;
    }
    encoded.clear();
    Message fault = parser.parse(encoded);
    if (fault != null) {
      rejects.reject(fault(Message.of("{}{}", fault, inspector.advice())), tokens.text());
      return false;
    }
    inspector.check();
    return true;
  }

  /** Rejects the row if what it was rendered from is bad. */
  private boolean rejects(RenderedText rendered) throws IOException {
    Message fault;
    try {
      fault = rendered.faultAt(tokens.rowOffset());
    } catch (IOException e) {
      throw faults.explain(e, tokens.rowOffset());
    }
    if (fault != null) {
      rejects.reject(fault(fault), tokens.text());
    }
    return fault != null;
  }

  private RowFault fault(Message reason) {
    return new RowFault(slice.file().name(), tokens.rowOffset(), line(), reason);
  }

  private boolean advance() throws IOException {
    try {
      reachedEnd = !tokens.next();
      return !reachedEnd;
    } catch (IOException e) {
      throw faults.explain(e, tokens.rowOffset());
    }
  }

  private long line() {
    return slice.isFirst() ? linesAbove + tokens.linesBefore() + 1 : 0;
  }

  @Override
  public boolean reachedEnd() {
    return reachedEnd;
  }

  @Override
  public long repeatedHeaders() {
    return inspector.repeatedHeaders();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long start() {
    return start;
  }

  @Override
  public long position() {
    return tokens.nextOffset();
  }

  @Override
  public long consumed() throws IOException {
    return layout.splittable() ? position() - start : stored.getPos();
  }

  @Override
  public @Nullable Flat hidden() {
    return rowTexts;
  }

  @Override
  public void close() throws IOException {
    try (stored) {
      text.close();
    }
  }
}
