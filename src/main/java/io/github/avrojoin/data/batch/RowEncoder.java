package io.github.avrojoin.data.batch;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Encodings;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Turns batches into rows in Avro's encoding. Spans that are neighbours in it already are copied
 * together. For one thread.
 */
public final class RowEncoder {
  private final Schema record;
  private final FieldWriter[] fields;

  /** Each is made when its field is first encoded. */
  private final FieldCodec[] codecs;

  private final Flat[] columns;
  private final Pieces pieces = new Pieces();
  private final Flat rows = new Flat();
  private @Nullable Row view;

  /** What is kept from batch to batch for one field. */
  private static final class FieldWriter {
    final Schema type;
    final Flat piece = new Flat();
    final Flat prefixes = new Flat();

    @Nullable EncodedRows source;
    int sourceField;
    byte @Nullable [] prefix;

    FieldWriter(Schema type) {
      this.type = type;
    }

    /**
     * What must stand before the bytes of a column to make them this field's; null if it has no
     * such bytes.
     */
    byte @Nullable [] prefixOf(Vector column) {
      if (!(column instanceof Span span && span.source() instanceof EncodedRows encoded)) {
        return null;
      }
      if (!encoded.equals(source) || span.field() != sourceField) {
        source = encoded;
        sourceField = span.field();
        prefix = Encodings.prefix(encoded.type(sourceField), type).orElse(null);
      }
      return prefix;
    }
  }

  public RowEncoder(Schema record) {
    this.record = record;
    fields =
        record.getFields().stream()
            .map(field -> new FieldWriter(field.schema()))
            .toArray(FieldWriter[]::new);
    codecs = new FieldCodec[fields.length];
    columns = new Flat[fields.length];
  }

  /** The encoded rows, as the values of a vector that may share the batch's bytes. */
  public Flat encode(Batch batch) {
    Flat only = collectPieces(batch);
    return only != null ? only : pieces.concatenate(rows);
  }

  /** The same, with the rows one after another from the start of the vector's bytes. */
  public Flat encodeInOrder(Batch batch) {
    collectPieces(batch);
    return pieces.concatenate(rows);
  }

  /** Takes whole rows one at a time. */
  @FunctionalInterface
  public interface Visitor<E extends Exception> {
    void visit(Row row) throws E;
  }

  /** Shows each row to something that needs a whole one at a time. */
  public <E extends Exception> void forEach(Batch batch, Visitor<E> visitor) throws E {
    Row row = view == null ? new Row(record) : view;
    view = row;
    Flat encoded = encode(batch);
    ByteSlice bytes = new ByteSlice();
    for (int i = 0; i < batch.size(); i++) {
      visitor.visit(row.wrap(encoded.get(i, bytes)));
    }
  }

  /** Gives the piece, if there is only one. */
  private @Nullable Flat collectPieces(Batch batch) {
    pieces.reset(batch.size());
    Flat last = null;
    int count = 0;
    for (int from = 0, to; from < fields.length; from = to, count++) {
      to = from + 1;
      byte[] prefix = fields[from].prefixOf(batch.column(from));
      if (prefix == null) {
        while (to < fields.length && fields[to].prefixOf(batch.column(to)) == null) {
          to++;
        }
        last = encodeColumns(batch, from, to);
      } else {
        while (to < fields.length && continuesRun(batch, to)) {
          to++;
        }
        Span first = (Span) batch.column(from);
        Selection selected = first.rows();
        if (prefix.length > 0 || (selected != null && selected.hasAbsent())) {
          pieces.add(prefixes(from, to, prefix, first));
          count++;
        }
        last = run(first, to - from, fields[from].piece);
      }
      pieces.add(last);
    }
    return count == 1 ? last : null;
  }

  private Flat encodeColumns(Batch batch, int from, int to) {
    for (int field = from; field < to; field++) {
      codecs[field] = codecs[field] == null ? new FieldCodec(fields[field].type) : codecs[field];
      columns[field] = batch.column(field).flat();
    }
    return FieldCodec.encode(codecs, columns, from, to, fields[from].piece);
  }

  private boolean continuesRun(Batch batch, int field) {
    byte[] prefix = fields[field].prefixOf(batch.column(field));
    return prefix != null
        && prefix.length == 0
        && ((Span) batch.column(field)).follows((Span) batch.column(field - 1));
  }

  /** What stands before a run in each row: its prefix or, where the row is absent, its nulls. */
  private Flat prefixes(int from, int to, byte[] prefix, Span run) {
    Selection selected = run.rows();
    int count = run.size();
    Flat piece = fields[from].prefixes.reset(count, false);
    if (count == 0) {
      return piece;
    }
    ByteBuilder both = piece.start(0);
    both.add(prefix);
    boolean hasAbsent = selected != null && selected.hasAbsent();
    for (int field = from; hasAbsent && field < to; field++) {
      both.add(Types.encodedNull(Types.nullable(fields[field].type)));
    }
    piece.end(0);
    for (int i = 0; i < count; i++) {
      boolean absent = selected != null && selected.isAbsent(i);
      piece.starts[i] = absent ? prefix.length : 0;
      piece.ends[i] = absent ? both.length() : prefix.length;
    }
    return piece;
  }

  private static Flat run(Span first, int width, Flat piece) {
    EncodedRows source = (EncodedRows) first.source();
    int[] starts = source.starts(first.field());
    int[] ends = source.starts(first.field() + width);
    Selection selected = first.rows();
    int count = first.size();
    piece.reset(count, false).bytes = source.array();
    if (selected == null) {
      System.arraycopy(starts, 0, piece.starts, 0, count);
      System.arraycopy(ends, 0, piece.ends, 0, count);
      return piece;
    }
    int[] positions = selected.positions();
    for (int i = 0; i < count; i++) {
      int row = positions[i];
      piece.starts[i] = row < 0 ? 0 : starts[row];
      piece.ends[i] = row < 0 ? 0 : ends[row];
    }
    return piece;
  }
}
