package io.github.avrojoin.data.key;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Constant;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.row.Types;
import org.apache.avro.Schema;

/**
 * Gives the keys of each batch, in buffers that it reuses. A null part stands between the two ends
 * of a range, so that the range sorts before a point at its start.
 */
public final class KeyEncoder {
  private final boolean nullsMatch;
  private final int[] fields;
  private final ColumnKeys[] columns;
  private final Flat[] parts;
  private final int equalParts;
  private final UntypedOrder order = new UntypedOrder();
  private final Constant between = Constant.of(Types.named("bytes"), new byte[] {2, KeyBytes.NULL});
  private final Pieces pieces = new Pieces();
  private final Flat whole = new Flat();
  private final Keys keys = new Keys();
  private int[] equalEnds = {};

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
    columns = new ColumnKeys[fields.length];
    parts = new Flat[fields.length];
    equalParts = columns.length - spec.ordered().names().size();
    for (int i = 0; i < columns.length; i++) {
      KeyColumn column = spec.columns().get(i);
      columns[i] =
          i < equalParts
              ? new ColumnKeys(
                  record, column, unwrapping(PartEncoder.ofText(column, stopsIfAmbiguous)))
              : new ColumnKeys(
                  record.getFields().get(fields[i]).schema(),
                  PartEncoder.ofOrdered(
                      record,
                      column,
                      order,
                      spec.ordered().option(),
                      spec.ordered().names().get(i - equalParts)));
    }
  }

  private static PartEncoder unwrapping(PartEncoder bare) {
    return (text, out) -> bare.encode(KeyNormalization.unwrapped(text), out);
  }

  /** What the untyped values of the ordered parts have been so far. */
  public UntypedOrder order() {
    return order;
  }

  public Keys encode(Batch rows) {
    pieces.reset(rows.size());
    for (int i = 0; i < columns.length; i++) {
      parts[i] = columns[i].encode(rows.column(fields[i]));
      if (i == equalParts + 1) {
        pieces.add(between.sized(rows.size()).flat());
      }
      if (columns.length > 1) {
        pieces.add(parts[i]);
      }
    }
    keys.of(columns.length == 1 ? parts[0] : pieces.concatenate(whole));
    for (int i = 0; i < columns.length; i++) {
      // A null point lies nowhere, while a null end of a range is open.
      if (columns[i].mayHaveNulls()
          && (i < equalParts ? !nullsMatch : columns.length == equalParts + 1)) {
        keys.ruleOutNulls(parts[i]);
      }
    }
    if (equalParts < columns.length) {
      findEqualEnds(rows.size());
    }
    return keys;
  }

  private void findEqualEnds(int count) {
    equalEnds = equalEnds.length < count ? new int[count] : equalEnds;
    System.arraycopy(keys.values().starts, 0, equalEnds, 0, count);
    for (int i = 0; i < equalParts; i++) {
      for (int row = 0; row < count; row++) {
        equalEnds[row] += parts[i].ends[row] - parts[i].starts[row];
      }
    }
    keys.setEqualEnds(equalEnds);
  }
}
