package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import org.apache.avro.Schema;

/**
 * Extracts the key of each row, into a buffer that it reuses. A null part stands between the two
 * ends of a range, so that the range sorts before a point at its start.
 */
public final class KeyEncoder {
  private final boolean nullsMatch;
  private final int[] fields;
  private final PartEncoder[] parts;
  private final int equalParts;
  private final UntypedOrder order = new UntypedOrder();
  private final ByteBuilder buffer = new ByteBuilder();
  private final ByteSlice value = new ByteSlice();
  private final ByteSlice key = new ByteSlice();
  private final ByteSlice equalPart = new ByteSlice();

  public KeyEncoder(Schema record, KeySpec spec) {
    this(record, spec, true);
  }

  /**
   * For trying out columns that may be no keys at all: text with two readings just matches nothing.
   */
  public static KeyEncoder onTrial(Schema record, KeySpec spec) {
    return new KeyEncoder(record, spec, false);
  }

  private KeyEncoder(Schema record, KeySpec spec, boolean stopsIfAmbiguous) {
    nullsMatch = spec.nullsMatch();
    fields = spec.columns().stream().mapToInt(column -> column.path().get(0)).toArray();
    parts = new PartEncoder[fields.length];
    equalParts = parts.length - spec.ordered().names().size();
    for (int i = 0; i < parts.length; i++) {
      KeyColumn column = spec.columns().get(i);
      parts[i] =
          i < equalParts
              ? PartEncoder.of(
                  record, column, unwrapping(PartEncoder.ofText(column, stopsIfAmbiguous)))
              : PartEncoder.ofOrdered(
                  record,
                  column,
                  order,
                  spec.ordered().option(),
                  spec.ordered().names().get(i - equalParts));
    }
  }

  /** What the untyped values of the ordered parts have been so far. */
  public UntypedOrder order() {
    return order;
  }

  /**
   * Encodes the row's key, and says whether it can match: one with a null cannot, unless nulls
   * match.
   */
  public boolean encode(Row row) {
    buffer.clear();
    boolean hasNull = false;
    for (int i = 0; i < equalParts; i++) {
      hasNull |= addPart(i, row);
    }
    int equalEnd = buffer.length();
    boolean isPlaced = equalParts == parts.length || addOrdered(row);
    key.set(buffer);
    equalPart.set(key.array, 0, equalEnd);
    return isPlaced && (!hasNull || nullsMatch);
  }

  /** Says whether the part is null. */
  private boolean addPart(int part, Row row) {
    int start = buffer.length();
    parts[part].encode(row.from(fields[part], value), buffer);
    return buffer.array()[start] == KeyBytes.NULL;
  }

  /** A null point lies nowhere, while a null end of a range is open. */
  private boolean addOrdered(Row row) {
    boolean isNull = addPart(equalParts, row);
    if (equalParts + 1 == parts.length) {
      return !isNull;
    }
    buffer.add(KeyBytes.NULL);
    addPart(equalParts + 1, row);
    return true;
  }

  public ByteSlice key() {
    return key;
  }

  /** What partners have in common: the key without its ordered parts. */
  public ByteSlice equalPart() {
    return equalPart;
  }

  private static PartEncoder unwrapping(PartEncoder bare) {
    return (text, out) -> bare.encode(KeyNormalization.unwrapped(text), out);
  }
}
