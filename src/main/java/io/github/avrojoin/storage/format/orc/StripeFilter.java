package io.github.avrojoin.storage.format.orc;

import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Decimals;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.GivenTimes;
import java.time.LocalDate;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.avro.Schema;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.jspecify.annotations.Nullable;

/** Tells by its statistics that no row of a stripe can meet a condition. */
final class StripeFilter {
  /** Before this day, writers differ in their calendars and time zones. */
  private static final long FIRST_SURE_DAY = LocalDate.of(1900, 1, 1).toEpochDay();

  /** A bound of timestamps is cut to milliseconds, and may be in its writer's zone. */
  private static final long LEEWAY_SECONDS = 2 * 86_400;

  private static final long SECONDS_PER_DAY = 86_400;
  private final ValueRange wanted;
  private final TypeDescription stored;
  private final Schema type;
  private final OrcFile.WriterVersion writer;

  private StripeFilter(ColumnRange predicate, Schema schema, Reader file) {
    int field = Column.names(Column.of(schema)).indexOf(predicate.column());
    wanted = predicate.values();
    stored = file.getSchema().getChildren().get(field);
    type = Types.valueType(schema.getFields().get(field).schema());
    writer = file.getWriterVersion();
  }

  /** Says of each of the file's stripes, by its number, whether it cannot have a wanted row. */
  @SuppressWarnings("deprecation") // Its successor needs a library for calendars.
  static IntPredicate of(List<ColumnRange> predicates, Schema schema, Reader file) {
    List<StripeFilter> filters =
        predicates.stream()
            .map(predicate -> new StripeFilter(predicate, schema, file))
            .filter(filter -> filter.stored.getCategory().isPrimitive())
            .toList();
    List<OrcProto.StripeStatistics> statistics =
        filters.isEmpty() ? List.of() : file.getOrcProtoStripeStatistics();
    return stripe ->
        statistics.size() == file.getStripes().size()
            && filters.stream()
                .anyMatch(
                    filter ->
                        filter.rulesOut(
                            statistics.get(stripe),
                            file.getStripes().get(stripe).getNumberOfRows()));
  }

  private boolean rulesOut(OrcProto.StripeStatistics stripe, long rows) {
    if (stored.getId() >= stripe.getColStatsCount()) {
      return false;
    }
    OrcProto.ColumnStatistics column = stripe.getColStats(stored.getId());
    boolean isCounted = column.hasNumberOfValues();
    return !ValueRange.ofStatistics(
            type,
            bound(column, true),
            bound(column, false),
            !isCounted || column.getNumberOfValues() != rows,
            !isCounted || column.getNumberOfValues() > 0)
        .overlaps(wanted);
  }

  /** The least or greatest value in Avro's encoding; null unless it can be trusted. */
  private @Nullable ByteSlice bound(OrcProto.ColumnStatistics column, boolean least) {
    ByteBuilder value = new ByteBuilder();
    switch (stored.getCategory()) {
      case BYTE, SHORT, INT, LONG -> addWhole(column.getIntStatistics(), least, value);
      case DATE -> addDay(column.getDateStatistics(), least, value);
      case FLOAT, DOUBLE -> addFloating(column.getDoubleStatistics(), least, value);
      case STRING, VARCHAR -> addText(column.getStringStatistics(), least, value);
      case DECIMAL -> addDecimal(column.getDecimalStatistics(), least, value);
      case TIMESTAMP, TIMESTAMP_INSTANT -> addTime(column.getTimestampStatistics(), least, value);
      default -> {}
    }
    return value.length() == 0 ? null : value.slice();
  }

  private static void addWhole(OrcProto.IntegerStatistics numbers, boolean least, ByteBuilder out) {
    if (numbers.hasMinimum() && numbers.hasMaximum()) {
      out.addLong(least ? numbers.getMinimum() : numbers.getMaximum());
    }
  }

  private static void addDay(OrcProto.DateStatistics days, boolean least, ByteBuilder out) {
    if (days.hasMinimum() && days.hasMaximum() && days.getMinimum() >= FIRST_SURE_DAY) {
      out.addLong(least ? days.getMinimum() : days.getMaximum());
    }
  }

  /** A NaN spoils the bounds, and shows in the sum. */
  private void addFloating(OrcProto.DoubleStatistics numbers, boolean least, ByteBuilder out) {
    if (!numbers.hasMinimum()
        || !numbers.hasMaximum()
        || !numbers.hasSum()
        || !Double.isFinite(numbers.getSum())) {
      return;
    }
    double bound = least ? numbers.getMinimum() : numbers.getMaximum();
    if (Kind.of(type) == Kind.FLOAT) {
      out.addLittleEndian(Float.floatToIntBits((float) bound), Float.BYTES);
    } else {
      out.addLittleEndian(Double.doubleToLongBits(bound), Double.BYTES);
    }
  }

  /** The first writers did not compare UTF-8, and that of C++ stops at a zero byte. */
  private void addText(OrcProto.StringStatistics texts, boolean least, ByteBuilder out) {
    String bound = least ? texts.getMinimum() : texts.getMaximum();
    if ((least ? texts.hasMinimum() : texts.hasMaximum())
        && writer.includes(OrcFile.WriterVersion.HIVE_8732)
        && bound.indexOf(0) < 0
        && bound.indexOf(0xFFFD) < 0) {
      ByteSlice.of(bound).copySizedTo(out);
    }
  }

  /** Java's writer got the bounds of small decimals wrong before that version. */
  private void addDecimal(OrcProto.DecimalStatistics decimals, boolean least, ByteBuilder out) {
    HiveDecimal bound = HiveDecimal.create(least ? decimals.getMinimum() : decimals.getMaximum());
    if (bound != null
        && writer.includes(OrcFile.WriterVersion.ORC_517)
        && bound.scale() <= stored.getScale()) {
      Decimals.add(Vectors.unscaled(bound, stored.getScale()), 0, out);
    }
  }

  /** The first writers gave no bounds in UTC. */
  private void addTime(OrcProto.TimestampStatistics times, boolean least, ByteBuilder out) {
    long seconds =
        least
            ? times.getMinimumUtc() / 1000 - LEEWAY_SECONDS
            : times.getMaximumUtc() / 1000 + LEEWAY_SECONDS;
    long perSecond = GivenTimes.perSecond(type);
    if (times.hasMinimumUtc()
        && times.hasMaximumUtc()
        && times.getMinimumUtc() / 1000 >= FIRST_SURE_DAY * SECONDS_PER_DAY
        && seconds < Long.MAX_VALUE / perSecond) {
      out.addLong(seconds * perSecond);
    }
  }
}
