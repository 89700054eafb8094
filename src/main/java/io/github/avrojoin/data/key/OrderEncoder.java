package io.github.avrojoin.data.key;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;

/** Gives each row bytes that sort as the rows should. For one thread. */
public final class OrderEncoder {
  private static final byte LAST = -1;

  private final OrderColumn[] columns;
  private final PartEncoder[] parts;
  private final List<UntypedOrder> orders = new ArrayList<>();
  private final ByteSlice value = new ByteSlice();
  private final ColumnKeys[] vectors;
  private final Flat[] encoded;
  private final Pieces pieces = new Pieces();
  private final Flat keys = new Flat();

  /** {@code option} is the one that names the columns, for messages. */
  public OrderEncoder(Schema record, List<OrderColumn> by, String option) {
    this(record, by, option, true);
  }

  /** For describing a column, which no text may stop. */
  public static OrderEncoder ofAnyText(Schema record, OrderColumn column) {
    return new OrderEncoder(record, List.of(column), "", false);
  }

  private OrderEncoder(
      Schema record, List<OrderColumn> by, String option, boolean stopsIfAmbiguous) {
    columns = by.toArray(OrderColumn[]::new);
    parts = new PartEncoder[columns.length];
    vectors = new ColumnKeys[columns.length];
    encoded = new Flat[columns.length];
    for (int i = 0; i < parts.length; i++) {
      KeyColumn column = columns[i].column();
      orders.add(new UntypedOrder());
      parts[i] =
          columns[i].mixed()
              ? PartEncoder.of(
                  record, column, mixed(new MixedOrder(column.valueFormat(), stopsIfAmbiguous)))
              : PartEncoder.ofOrdered(record, column, orders.get(i), option, columns[i].name());
      Schema type = record.getFields().get(columns[i].field()).schema();
      Kind kind = Kind.of(Types.valueType(type));
      vectors[i] =
          column.readAs() == null && (kind == Kind.INT || kind == Kind.LONG || kind == Kind.DATE)
              ? new ColumnKeys(record, column, KeyBytes::addText)
              : new ColumnKeys(type, parts[i]);
    }
  }

  private static PartEncoder mixed(MixedOrder order) {
    return (text, out) -> {
      if (order.add(text, out)) {
        KeyBytes.addText(text, out);
      }
    };
  }

  public void encode(Row row, ByteBuilder out) {
    for (int i = 0; i < parts.length; i++) {
      int start = out.length();
      parts[i].encode(row.from(columns[i].field(), value), out);
      direct(out.array(), start, out.length(), columns[i].descending());
    }
  }

  /** The bytes of each row of a batch, valid until the next call. */
  public Flat encode(Batch rows) {
    pieces.reset(rows.size());
    for (int i = 0; i < columns.length; i++) {
      encoded[i] = vectors[i].encode(rows.column(columns[i].field()));
      pieces.add(encoded[i]);
    }
    pieces.concatenate(keys);
    for (int row = 0; row < rows.size(); row++) {
      int at = keys.starts[row];
      for (int i = 0; i < columns.length; i++) {
        int end = at + encoded[i].ends[row] - encoded[i].starts[row];
        direct(keys.bytes, at, end, columns[i].descending());
        at = end;
      }
    }
    return keys;
  }

  private static void direct(byte[] bytes, int from, int to, boolean descending) {
    if (bytes[from] == KeyBytes.NULL) {
      bytes[from] = LAST;
    } else if (descending) {
      // No part is the start of another, so flipping its bits reverses the order.
      for (int at = from; at < to; at++) {
        bytes[at] = (byte) ~bytes[at];
      }
    }
  }

  /** What the untyped values of each column have been so far. */
  public List<UntypedOrder> orders() {
    return orders;
  }
}
