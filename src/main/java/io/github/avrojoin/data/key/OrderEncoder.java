package io.github.avrojoin.data.key;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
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
    for (int i = 0; i < parts.length; i++) {
      KeyColumn column = columns[i].column();
      orders.add(new UntypedOrder());
      parts[i] =
          columns[i].mixed()
              ? PartEncoder.of(
                  record, column, mixed(new MixedOrder(column.valueFormat(), stopsIfAmbiguous)))
              : PartEncoder.ofOrdered(record, column, orders.get(i), option, columns[i].name());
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
      byte[] bytes = out.array();
      if (bytes[start] == KeyBytes.NULL) {
        bytes[start] = LAST;
      } else if (columns[i].descending()) {
        // No part is the start of another, so flipping its bits reverses the order.
        for (int at = start; at < out.length(); at++) {
          bytes[at] = (byte) ~bytes[at];
        }
      }
    }
  }

  /** What the untyped values of each column have been so far. */
  public List<UntypedOrder> orders() {
    return orders;
  }
}
