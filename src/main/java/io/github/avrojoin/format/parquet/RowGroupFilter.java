package io.github.avrojoin.format.parquet;

import io.github.avrojoin.key.Condition;
import io.github.avrojoin.row.ByteBuilder;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Recoder;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.value.ValueFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

/** Tells by its statistics that no row of a row group can meet a condition. */
final class RowGroupFilter {
  private final Condition condition;
  private final Nesting.Leaf leaf;
  private final Schema record;
  private final Recoder decoder;
  private final boolean ordered;
  private final boolean floating;

  private RowGroupFilter(
      Condition condition, Nesting.Leaf leaf, Schema type, FileMetaData metadata) {
    this.condition = condition;
    this.leaf = leaf;
    record = Records.of("avrojoin.Bound", List.of(Column.of("value", type)));
    ValueDecoders.Calendars calendars = ValueDecoders.Calendars.of(metadata);
    decoder = ValueDecoders.of(leaf.type(), type, calendars);
    floating = Kind.of(type) == Kind.FLOAT || Kind.of(type) == Kind.DOUBLE;
    // Without a declared order, old writers compared bytes as signed.
    ordered =
        metadata.getColumn_ordersSize() > leaf.column()
            && metadata.getColumn_orders().get(leaf.column()).isSetTYPE_ORDER()
            && leaf.type().getType() != Type.INT96
            && !calendars.oldDates()
            && !Set.of(Kind.NULL, Kind.BIG_DECIMAL, Kind.DURATION, Kind.ENUM)
                .contains(Kind.of(type));
  }

  /** The filters for those predicates that are on plain columns. */
  static List<RowGroupFilter> of(
      List<Condition> predicates, Schema schema, Nesting.Group root, FileMetaData metadata) {
    List<RowGroupFilter> filters = new ArrayList<>();
    for (Condition predicate : predicates) {
      int field = Column.names(Column.of(schema)).indexOf(predicate.column());
      Nesting part = root.parts().get(field);
      if ((part instanceof Nesting.Maybe maybe ? maybe.value() : part)
          instanceof Nesting.Leaf leaf) {
        filters.add(
            new RowGroupFilter(
                predicate,
                leaf,
                Types.valueType(schema.getFields().get(field).schema()),
                metadata));
      }
    }
    return filters;
  }

  boolean rulesOut(RowGroup group) {
    Statistics statistics = group.getColumns().get(leaf.column()).getMeta_data().getStatistics();
    if (statistics == null) {
      return false;
    }
    String operator = condition.operator();
    long nulls = statistics.isSetNull_count() ? statistics.getNull_count() : -1;
    if (operator.equals("null") || nulls == group.getNum_rows()) {
      return !operator.equals("null") || nulls == 0;
    }
    if (!ordered || !statistics.isSetMin_value() || !statistics.isSetMax_value()) {
      return false;
    }
    byte[] least = statistics.getMin_value();
    byte[] greatest = statistics.getMax_value();
    // NaN is above all numbers here, and statistics leave it out.
    return switch (operator) {
      case "<", "<=" -> fails(operator, least);
      case ">", ">=" -> !floating && fails(operator, greatest);
      case "=", "==" -> fails("<=", least) || (!floating && fails(">=", greatest));
      default -> false;
    };
  }

  private boolean fails(String operator, byte[] bound) {
    int width = PlainValues.width(leaf.type());
    if (width >= 0 && width != bound.length) {
      return false;
    }
    ByteBuilder plain = new ByteBuilder();
    if (width < 0) {
      plain.addLittleEndian(bound.length, Integer.BYTES);
    }
    plain.add(bound);
    plain.reserve(Long.BYTES);
    ByteBuilder value = new ByteBuilder();
    decoder.recode(plain.slice(), value);
    Row row = new Row(record).wrap(value.slice());
    boolean isNaN = floating && holds(new Condition("value", "=", "NaN", false), row);
    return !isNaN
        && !holds(new Condition("value", operator, condition.value(), condition.quoted()), row);
  }

  private boolean holds(Condition test, Row row) {
    return test.compile(record, 0, false, ValueFormat.PLAIN, warning -> {}).test(row);
  }
}
