package io.github.avrojoin.key;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.Row;
import org.apache.avro.Schema;

/** Extracts the key of each row, into a buffer that it reuses. */
public final class KeyEncoder {
  private final KeySpec spec;
  private final int[] fields;
  private final PartEncoder[] parts;
  private final UntypedOrder order = new UntypedOrder();
  private final ByteBuilder buffer = new ByteBuilder();
  private final ByteSlice value = new ByteSlice();
  private final ByteSlice key = new ByteSlice();
  private final ByteSlice equalPart = new ByteSlice();

  public KeyEncoder(Schema record, KeySpec spec) {
    this.spec = spec;
    fields = spec.columns().stream().mapToInt(column -> column.path().get(0)).toArray();
    parts = new PartEncoder[fields.length];
    for (int i = 0; i < parts.length; i++) {
      KeyColumn column = spec.columns().get(i);
      parts[i] =
          PartEncoder.of(
              record.getFields().get(fields[i]).schema(),
              column.path().subList(1, column.path().size()),
              spec.timeName() != null && i == parts.length - 1
                  ? PartEncoder.ofTimeText(column, order)
                  : PartEncoder.ofText(column));
    }
  }

  /** What the untyped times of an as-of join have been so far. */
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
    int lastPart = 0;
    for (int i = 0; i < parts.length; i++) {
      lastPart = buffer.length();
      parts[i].encode(row.from(fields[i], value), buffer);
      hasNull |= buffer.array()[lastPart] == KeyBytes.NULL;
    }
    key.set(buffer);
    String timeName = spec.timeName();
    equalPart.set(key.array, 0, timeName == null ? key.to : lastPart);
    return (timeName == null || hasTime(timeName, lastPart)) && (!hasNull || spec.nullsMatch());
  }

  private boolean hasTime(String name, int at) {
    if (key.array[at] == KeyBytes.TEXT) {
      throw Problem.badData(
          Message.of(
              "The --as-of column {} holds {}, which is no time or number like the others. Give the"
                  + " column its type with --types, and its pattern with --date-format or"
                  + " --timestamp-format.",
              Display.quote(name),
              Display.quote(KeyBytes.describePart(key.array, at, KeyDomain.TEXT))));
    }
    return key.array[at] != KeyBytes.NULL;
  }

  public ByteSlice key() {
    return key;
  }

  /** What partners have in common: the key without the time of an as-of join. */
  public ByteSlice equalPart() {
    return equalPart;
  }
}
