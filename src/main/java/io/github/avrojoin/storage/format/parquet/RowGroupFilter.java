package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Tells by its statistics that no row of a row group can meet a condition. */
final class RowGroupFilter {
  private final ValueRange wanted;
  private final Nesting.Leaf leaf;
  private final Schema type;
  private final Recoder decoder;
  private final boolean ordered;

  private RowGroupFilter(ValueRange wanted, Nesting.Leaf leaf, Schema type, FileMetaData metadata) {
    this.wanted = wanted;
    this.leaf = leaf;
    this.type = type;
    ValueDecoders.Calendars calendars = ValueDecoders.Calendars.of(metadata);
    decoder = ValueDecoders.of(leaf.type(), type, calendars);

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
      List<ColumnRange> predicates, Schema schema, Nesting.Group root, FileMetaData metadata) {
    List<RowGroupFilter> filters = new ArrayList<>();
    for (ColumnRange predicate : predicates) {
      int field = Column.names(Column.of(schema)).indexOf(predicate.column());
      Nesting part = root.parts().get(field);
      if ((part instanceof Nesting.Maybe maybe ? maybe.value() : part)
          instanceof Nesting.Leaf leaf) {
        filters.add(
            new RowGroupFilter(
                predicate.values(),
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
    long nulls = statistics.isSetNull_count() ? statistics.getNull_count() : -1;
    return !ValueRange.ofStatistics(
            type,
            decode(statistics.getMin_value()),
            decode(statistics.getMax_value()),
            nulls != 0,
            nulls != group.getNum_rows())
        .overlaps(wanted);
  }

  private @Nullable ByteSlice decode(byte @Nullable [] bound) {
    int width = PlainValues.width(leaf.type());
    if (!ordered || bound == null || (width >= 0 && width != bound.length)) {
      return null;
    }
    ByteBuilder plain = new ByteBuilder();
    if (width < 0) {
      plain.addLittleEndian(bound.length, Integer.BYTES);
    }
    plain.add(bound);
    plain.reserve(Long.BYTES);
    ByteBuilder value = new ByteBuilder();
    decoder.recode(plain.slice(), value);
    return value.slice();
  }
}
