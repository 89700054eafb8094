package io.github.avrojoin.data.batch;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.FieldSkipper;
import java.util.Arrays;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Shows rows in Avro's encoding as a batch of spans. It finds where a field starts only when asked,
 * and then for all rows in one loop.
 */
public final class EncodedRows implements SpanSource {
  private final Schema record;
  private final int width;
  private final @Nullable FieldCodec[] codecs;
  private final @Nullable Flat[] fields;
  private final boolean[] isDecoded;
  private final Batch batch;

  /** For each field and then for the end, its place in each row. */
  private final int[][] bounds;

  private int[] unneededEnds = {};
  private byte[] bytes = {};
  private int size;
  private int walked;

  public EncodedRows(Schema record) {
    this.record = record;
    width = record.getFields().size();
    codecs = new FieldCodec[width];
    fields = new Flat[width];
    isDecoded = new boolean[width];
    bounds = new int[width + 1][0];
    batch = new Batch(width);
    for (int field = 0; field < width; field++) {
      batch.set(field, new Span(this, field));
    }
  }

  /** The batch of the rows that are the values of a vector. */
  public Batch of(Flat rows) {
    System.arraycopy(rows.starts, 0, room(0, rows.size()), 0, rows.size());
    System.arraycopy(rows.ends, 0, room(width, rows.size()), 0, rows.size());
    return show(rows.bytes, rows.size(), 0);
  }

  /**
   * Takes a batch off the front of rows that lie one after another, and checks every length and
   * index in them. Their array has {@link Flat#SPARE_BYTES}.
   */
  public Batch takeFrom(ByteSlice rows, int most, FieldSkipper[] skippers) {
    for (int field = 0; field <= width; field++) {
      room(field, most);
    }
    byte[] array = rows.array;
    int limit = (int) Math.min(rows.to, (long) rows.from + Batch.MOST_BYTES);
    int at = rows.from;
    int count = 0;
    for (; count < most && at <= limit; count++) {
      for (int field = 0; field < width; field++) {
        bounds[field][count] = at;
        at = skippers[field].skip(array, at, 0);
      }
      bounds[width][count] = at;
    }
    rows.from = at;
    return show(array, count, width);
  }

  private Batch show(byte[] array, int rows, int walkedFields) {
    bytes = array;
    size = rows;
    walked = walkedFields;
    Arrays.fill(isDecoded, false);
    return batch.reset(rows);
  }

  private int[] room(int field, int rows) {
    if (bounds[field].length < rows) {
      bounds[field] = new int[Math.max(rows, 2 * bounds[field].length)];
    }
    return bounds[field];
  }

  Schema type(int field) {
    return record.getFields().get(field).schema();
  }

  byte[] array() {
    return bytes;
  }

  /** Where a field starts in each row; for the one after the last, where the row ends. */
  int[] starts(int field) {
    for (; field < width && walked < field; walked++) {
      codec(walked).skip(bytes, bounds[walked], size, room(walked + 1, size));
    }
    return bounds[field];
  }

  private FieldCodec codec(int field) {
    FieldCodec codec = codecs[field];
    if (codec == null) {
      codec = new FieldCodec(type(field));
      codecs[field] = codec;
    }
    return codec;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Flat field(int field) {
    Flat values = fields[field];
    if (values == null) {
      values = new Flat();
      fields[field] = values;
    }
    if (!isDecoded[field]) {
      int[] starts = starts(field);
      boolean walks = walked == field;
      unneededEnds =
          walks || unneededEnds.length >= size ? unneededEnds : new int[bounds[0].length];
      codec(field)
          .decode(bytes, starts, size, values, walks ? room(field + 1, size) : unneededEnds);
      walked += walks ? 1 : 0;
      isDecoded[field] = true;
    }
    return values;
  }

  @Override
  public int longestRow() {
    int longest = 0;
    for (int row = 0; row < size; row++) {
      longest = Math.max(longest, bounds[width][row] - bounds[0][row]);
    }
    return longest;
  }

  @Override
  public long bytes() {
    long sum = 0;
    for (int row = 0; row < size; row++) {
      sum += bounds[width][row] - bounds[0][row];
    }
    return sum;
  }
}
