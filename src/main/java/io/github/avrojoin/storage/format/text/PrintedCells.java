package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.batch.Projection;
import io.github.avrojoin.data.batch.RowCodec;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.batch.Span;
import io.github.avrojoin.data.batch.SpanSource;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.storage.format.TextStyle;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;

/**
 * Rows that are held as the cells which a line of delimited text will have for them. They can only
 * be copied into that line.
 */
final class PrintedCells implements SpanSource {
  /** The cells of a row that is absent. */
  private final byte[] nulls;

  private final int cells;
  private final Batch batch;
  private final Flat picked = new Flat();
  private Flat rows = new Flat();

  /**
   * For rows of so many fields.
   *
   * @param line the record of the whole line
   * @param first the place in the line of the first cell
   * @param fields for each cell, the field that it shows
   */
  record Codec(Schema line, TextStyle style, int first, List<Integer> fields, int width)
      implements RowCodec {
    @Override
    public Function<Batch, Flat> encoder() {
      DelimitedPrinter printer =
          DelimitedPrinter.ofCells(line, style, first, first + fields.size());
      Projection shown = Projection.of(fields);
      return rows -> printer.print(shown.apply(rows));
    }

    @Override
    public Function<Flat, Batch> decoder() {
      return new PrintedCells(this)::of;
    }
  }

  private PrintedCells(Codec codec) {
    cells = codec.fields.size();
    nulls =
        String.join(codec.style.delimiter(), Collections.nCopies(cells, codec.style.nullText()))
            .getBytes(UTF_8);
    batch = new Batch(codec.width);
    for (int field = 0; field < codec.width; field++) {
      batch.set(field, new Span(this, field));
    }
  }

  private Batch of(Flat held) {
    rows = held;
    return batch.reset(held.size());
  }

  /** How many cells each row has. */
  int cells() {
    return cells;
  }

  /** The cells of a span's rows, with the delimiters between them. */
  Flat run(Span span) {
    Selection picks = span.rows();
    if (picks == null) {
      return rows;
    }
    rows.select(picks, picked);
    if (picks.hasAbsent() && nulls.length > 0) {
      addNulls();
    }
    return picked;
  }

  /** The cells of nulls lie in no row, so all the rows move to the vector's own bytes with them. */
  private void addNulls() {
    int end = rows.size() == 0 ? 0 : rows.ends[rows.size() - 1];
    byte[] both = picked.ownBytes(end + nulls.length);
    System.arraycopy(rows.bytes, 0, both, 0, end);
    System.arraycopy(nulls, 0, both, end, nulls.length);
    for (int row = 0; row < picked.size(); row++) {
      if (picked.nulls[row]) {
        picked.starts[row] = end;
        picked.ends[row] = end + nulls.length;
      }
    }
  }

  @Override
  public int size() {
    return rows.size();
  }

  @Override
  public Vector field(int field) {
    throw new IllegalStateException("cells that were printed for a line have gone elsewhere");
  }

  @Override
  public int longestRow() {
    return rows.longest();
  }

  @Override
  public long bytes() {
    return Pieces.bytesOf(rows);
  }
}
