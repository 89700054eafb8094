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
import io.github.avrojoin.storage.format.FileMetrics;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** What a file's footer says of one column's values in each row group. */
final class ColumnStatistics {
  private final Nesting.Leaf leaf;
  private final Schema type;
  private final ValueDecoders.Decoder decoder;
  private final boolean ordered;

  private ColumnStatistics(Nesting.Leaf leaf, Schema type, ParquetFile file) {
    this.leaf = leaf;
    this.type = type;
    decoder = ValueDecoders.of(leaf.type(), leaf.name(), type, file.calendars);
    ordered =
        file.isOrdered(leaf)
            && !file.calendars.oldDates()
            && !Set.of(Kind.NULL, Kind.BIG_DECIMAL, Kind.DURATION, Kind.ENUM)
                .contains(Kind.of(type));
  }

  /** Empty for a nested column. */
  static Optional<ColumnStatistics> of(int field, Schema schema, ParquetFile file) {
    Nesting part = file.root.parts().get(field);
    return (part instanceof Nesting.Maybe maybe ? maybe.value() : part) instanceof Nesting.Leaf leaf
        ? Optional.of(
            new ColumnStatistics(
                leaf, Types.valueType(schema.getFields().get(field).schema()), file))
        : Optional.empty();
  }

  /** Tests that each tell that no row of a row group can meet one of some predicates. */
  static List<Predicate<ParquetFile.Group>> rulingOut(
      List<ColumnRange> predicates, Schema schema, ParquetFile file) {
    List<Predicate<ParquetFile.Group>> tests = new ArrayList<>();
    for (ColumnRange predicate : predicates) {
      of(Column.names(Column.of(schema)).indexOf(predicate.column()), schema, file)
          .ifPresent(column -> tests.add(group -> !column.in(group).overlaps(predicate.values())));
    }
    return tests;
  }

  ValueRange in(ParquetFile.Group group) {
    Statistics statistics =
        Objects.requireNonNullElseGet(group.chunk(leaf).getStatistics(), Statistics::new);
    long nulls = statistics.isSetNull_count() ? statistics.getNull_count() : -1;
    return ValueRange.ofStatistics(
        type,
        decode(statistics.getMin_value()),
        decode(statistics.getMax_value()),
        nulls != 0,
        nulls != group.rows());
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

  /** What some row groups, of which there is at least one, have together. */
  FileMetrics.OfColumn in(List<ParquetFile.Group> groups) {
    List<Statistics> each =
        groups.stream()
            .map(
                group ->
                    Objects.requireNonNullElseGet(
                        group.chunk(leaf).getStatistics(), Statistics::new))
            .toList();
    return new FileMetrics.OfColumn(
        groups.stream().mapToLong(group -> group.chunk(leaf).getTotal_compressed_size()).sum(),
        each.stream().allMatch(Statistics::isSetNull_count)
            ? OptionalLong.of(each.stream().mapToLong(Statistics::getNull_count).sum())
            : OptionalLong.empty(),
        groups.stream().map(this::in).reduce(ValueRange::union).orElseThrow());
  }
}
