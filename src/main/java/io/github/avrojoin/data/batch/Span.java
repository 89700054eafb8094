package io.github.avrojoin.data.batch;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A field that is decoded only if someone asks. A writer that knows its source copies it, together
 * with its neighbours.
 */
public final class Span implements Vector {
  private SpanSource source;
  private int field;
  private @Nullable Selection rows;
  private @Nullable Vector selected;
  private boolean isDecoded;

  /** The field of all the rows that the source has at any time. */
  public Span(SpanSource source, int field) {
    this.source = source;
    this.field = field;
  }

  public SpanSource source() {
    return source;
  }

  public int field() {
    return field;
  }

  /** The source's rows that it has; null if all, in order. */
  public @Nullable Selection rows() {
    return rows;
  }

  /** Whether it is the field after another, of the same rows. */
  public boolean follows(Span other) {
    return source.equals(other.source)
        && field == other.field + 1
        && Objects.equals(rows, other.rows);
  }

  @Override
  public int size() {
    return rows == null ? source.size() : rows.size();
  }

  @Override
  public Flat flat() {
    return decoded().flat();
  }

  @Override
  public Vector decoded() {
    if (rows == null) {
      return source.field(field);
    }
    if (selected == null || !isDecoded) {
      selected = source.field(field).select(rows, selected);
      isDecoded = true;
    }
    return selected;
  }

  @Override
  public Span select(Selection wanted, @Nullable Vector reuse) {
    Span into = reuse instanceof Span earlier ? earlier : new Span(source, field);
    into.source = source;
    into.field = field;
    into.rows = rows == null ? wanted : wanted.after(rows);
    into.isDecoded = false;
    return into;
  }
}
