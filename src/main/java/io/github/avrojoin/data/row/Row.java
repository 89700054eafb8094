package io.github.avrojoin.data.row;

import org.apache.avro.Schema;

/**
 * A view of one encoded record. It finds where a field starts only when asked, so a row that is
 * copied whole is never walked.
 */
public final class Row {
  private final FieldSkipper[] fields;
  private final int[] starts;
  private final ByteSlice bytes = new ByteSlice();
  private int walked;

  public Row(Schema record) {
    fields = FieldSkipper.ofFields(record);
    starts = new int[fields.length + 1];
  }

  public Row wrap(ByteSlice row) {
    bytes.set(row);
    starts[0] = row.from;
    walked = 0;
    return this;
  }

  /** Wraps a row whose fields' starts were noted in {@link #starts()} while it was written. */
  public Row wrapWritten(ByteBuilder row) {
    bytes.set(row);
    starts[fields.length] = row.length();
    walked = fields.length;
    return this;
  }

  /** Wraps a row that starts with so many fields of another, and spares walking those again. */
  public Row wrapExtending(ByteSlice row, Row other, int sharedFields) {
    bytes.set(row);
    walked = Math.min(sharedFields, other.walked);
    int shift = row.from - other.starts[0];
    for (int i = 0; i <= walked; i++) {
      starts[i] = other.starts[i] + shift;
    }

    return this;
  }

  public int[] starts() {
    return starts;
  }

  /** Wraps the first row of several, and takes it off them. */
  public Row takeFrom(ByteSlice rows) {
    wrap(rows).walkTo(fields.length);
    bytes.to = starts[fields.length];
    rows.from = bytes.to;
    return this;
  }

  public ByteSlice bytes() {
    return bytes;
  }

  int start(int field) {
    if (field > walked) {
      if (field == fields.length) {
        return bytes.to;
      }
      walkTo(field);
    }
    return starts[field];
  }

  /** Points {@code value} at the row from this field on. */
  public ByteSlice from(int field, ByteSlice value) {
    return value.set(bytes.array, start(field), bytes.to);
  }

  /** Points {@code value} at this field alone. */
  public ByteSlice field(int field, ByteSlice value) {
    return value.set(bytes.array, start(field), start(field + 1));
  }

  private void walkTo(int field) {
    byte[] array = bytes.array;
    int at = starts[walked];
    for (int i = walked; i < field; i++) {
      at = fields[i].skip(array, at, 0);
      starts[i + 1] = at;
    }
    walked = field;
  }
}
