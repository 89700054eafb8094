package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.MalformedRowException;
import io.github.avrojoin.data.row.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Tells by its statistics that no row of a row group can meet a condition. */
final class RowGroupFilter {
  private final ValueRange wanted;
  private final Nesting.Leaf leaf;
  private final Schema type;
  private final ValueDecoders.Decoder decoder;
  private final boolean ordered;

  private RowGroupFilter(ValueRange wanted, Nesting.Leaf leaf, Schema type, ParquetFile file) {
    this.wanted = wanted;
    this.leaf = leaf;
    this.type = type;
    decoder = ValueDecoders.of(leaf.type(), leaf.name(), type, file.calendars);
    ordered =
        file.isOrdered(leaf)
            && !file.calendars.oldDates()
            && !Set.of(Kind.NULL, Kind.BIG_DECIMAL, Kind.DURATION, Kind.ENUM)
                .contains(Kind.of(type));
  }

  /** The filters for those predicates that are on plain columns. */
  static List<RowGroupFilter> of(List<ColumnRange> predicates, Schema schema, ParquetFile file) {
    List<RowGroupFilter> filters = new ArrayList<>();
    for (ColumnRange predicate : predicates) {
      int field = Column.names(Column.of(schema)).indexOf(predicate.column());
      Nesting part = file.root.parts().get(field);
      if ((part instanceof Nesting.Maybe maybe ? maybe.value() : part)
          instanceof Nesting.Leaf leaf) {
        filters.add(
            new RowGroupFilter(
                predicate.values(),
                leaf,
                Types.valueType(schema.getFields().get(field).schema()),
                file));
      }
    }
    return filters;
  }

  boolean rulesOut(ParquetFile.Group group) {
    Statistics statistics = group.chunk(leaf).getStatistics();
    if (statistics == null) {
      return false;
    }
    long nulls = statistics.isSetNull_count() ? statistics.getNull_count() : -1;
    return !ValueRange.ofStatistics(
            type,
            decode(statistics.getMin_value()),
            decode(statistics.getMax_value()),
            nulls != 0,
            nulls != group.rows())
        .overlaps(wanted);
  }

  /** A bound in Avro's encoding; null if there is none, or none that the type can hold. */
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
    plain.reserve(Flat.SPARE_BYTES);
    Flat stored = new Flat().reset(1, PageValues.areLongs(leaf.type()));
    ByteBuilder value = new ByteBuilder();
    try {
      PageValues.of(leaf.type(), Encoding.PLAIN, new PageContent(plain), 1).read(stored, 1);
      new FieldCodec(type).encode(decoder.decode(stored, 1, new Flat()), 0, value);
    } catch (IOException | Problem | MalformedRowException unfit) {
      return null;
    }
    return value.slice();
  }
}
