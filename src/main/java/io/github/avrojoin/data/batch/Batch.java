package io.github.avrojoin.data.batch;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * About a thousand rows, as one vector for each field of a record. It is valid until whoever gave
 * it is called again, or, in a sink, during the call.
 */
public final class Batch {
  /**
   * Enough rows to hide the cost of a call, and few enough to stay in a processor's cache. Tests
   * set it lower.
   */
  public static final int MOST_ROWS = Integer.getInteger("avrojoin.batch.rows", 1024);

  /** A batch ends with the row that takes it past so many bytes. */
  public static final int MOST_BYTES = 256 << 10;

  private static final int MOST_VALUES = 1 << 16;

  private final @Nullable Vector[] columns;

  /** The vectors that it has made by selecting. */
  private final @Nullable Vector[] own;

  private int size;
  private @Nullable Batch parent;
  private @Nullable Selection selection;

  public Batch(int width) {
    columns = new Vector[width];
    own = new Vector[width];
  }

  /** How many rows a batch of so many columns should have at most. */
  public static int rowsFor(int width) {
    return Math.min(MOST_ROWS, Math.max(8, MOST_VALUES / Math.max(1, width)));
  }

  public int size() {
    return size;
  }

  public int width() {
    return columns.length;
  }

  /** Makes it a batch of so many rows. The caller sets or refills every column. */
  public Batch reset(int rows) {
    size = rows;
    parent = null;
    return this;
  }

  public void set(int column, Vector values) {
    columns[column] = values;
  }

  /** Makes it some rows of another batch. A column is gathered only when it is asked for. */
  public Batch select(Batch from, Selection rows) {
    size = rows.size();
    parent = from;
    selection = rows;
    Arrays.fill(columns, null);
    return this;
  }

  /** Makes it some columns of another batch. */
  public Batch project(Batch from, int[] fields) {
    reset(from.size);
    for (int i = 0; i < fields.length; i++) {
      columns[i] = from.column(fields[i]);
    }
    return this;
  }

  public Vector column(int column) {
    Vector values = columns[column];
    if (values == null) {
      values = requireNonNull(parent).column(column).select(requireNonNull(selection), own[column]);
      own[column] = values;
      columns[column] = values;
    }
    return values;
  }

  /** A size that none of its rows is above. */
  public long longestRow() {
    long bytes = 0;
    SpanSource counted = null;
    for (int column = 0; column < columns.length; column++) {
      if (!(column(column) instanceof Span span)) {
        bytes += column(column).flat().longest();
      } else if (!span.source().equals(counted)) {
        counted = span.source();
        bytes += counted.longestRow();
      }
    }
    return bytes;
  }

  /** About how many bytes its rows take. */
  public long bytes() {
    long bytes = 0;
    SpanSource counted = null;
    for (int column = 0; column < columns.length; column++) {
      if (!(column(column) instanceof Span span)) {
        Flat values = column(column).flat();
        bytes += values.inLongs() ? 4L * size : Pieces.bytesOf(values);
      } else if (!span.source().equals(counted)) {
        counted = span.source();
        bytes += counted.bytes();
      }
    }
    return bytes;
  }
}
