package io.github.avrojoin.storage.lake;

import io.delta.kernel.expressions.Column;
import io.delta.kernel.expressions.Literal;
import io.delta.kernel.statistics.DataFileStatistics;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.DecimalType;
import io.delta.kernel.types.StructType;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.storage.format.FileMetrics;
import io.github.avrojoin.storage.format.StoredField;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of a new file, as a Delta table's log has them. A bound that some reader would
 * take too tightly is left out.
 */
final class DeltaMetrics {
  private static final long MICROS_PER_MILLI = 1000;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  /** Readers parse only years of four digits. */
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();

  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  /** The columns that have statistics, by their physical names. */
  final StructType columns;

  /** For each of those, its position in a file. */
  private final List<Integer> positions = new ArrayList<>();

  DeltaMetrics(StructType table, List<StoredField> stored, List<Integer> partitionBy) {
    StructType plain = new StructType();
    int position = 0;
    for (int field = 0; field < stored.size(); field++) {
      if (!partitionBy.contains(field)) {
        if (stored.get(field).parts().isEmpty()) {
          plain = plain.add(stored.get(field).name(), table.at(field).getDataType());
          positions.add(position);
        }
        position++;
      }
    }
    columns = plain;
  }

  DataFileStatistics of(FileMetrics file) {
    Map<Column, Literal> least = new HashMap<>();
    Map<Column, Literal> greatest = new HashMap<>();
    Map<Column, Long> nulls = new HashMap<>();
    for (int i = 0; i < positions.size(); i++) {
      Column column = new Column(columns.at(i).getName());
      DataType type = columns.at(i).getDataType();
      FileMetrics.OfColumn own = Objects.requireNonNull(file.columns().get(positions.get(i)));
      ValueRange range = own.values();
      own.nulls().ifPresent(count -> nulls.put(column, count));
      JavaValues.of(range, range.least())
          .map(value -> literal(value, type, 0))
          .ifPresent(bound -> least.put(column, bound));
      // The library cuts a timestamp to the millisecond, so the greatest is rounded up first.
      JavaValues.of(range, range.greatest())
          .map(value -> literal(value, type, MICROS_PER_MILLI - 1))
          .ifPresent(bound -> greatest.put(column, bound));
    }
    return new DataFileStatistics(file.rows(), least, greatest, nulls, Optional.empty());
  }

  private static @Nullable Literal literal(Object value, DataType type, long laterMicros) {
    if (type instanceof DecimalType decimal) {
      return decimal.getPrecision() > DeltaStatistics.EXACT_DIGITS
          ? null
          : Literal.ofDecimal((BigDecimal) value, decimal.getPrecision(), decimal.getScale());
    }
    if (!(value instanceof Number number)) {
      return value instanceof String text ? Literal.ofString(text) : null;
    }
    long micros = number.longValue() + laterMicros;
    return switch (type.toString()) {
      case "byte" -> Literal.ofByte(number.byteValue());
      case "short" -> Literal.ofShort(number.shortValue());
      case "integer" -> Literal.ofInt(number.intValue());
      case "long" -> Literal.ofLong(number.longValue());
      case "date" -> isPlainDay(number.intValue()) ? Literal.ofDate(number.intValue()) : null;
      case "timestamp" ->
          isPlainDay(Math.floorDiv(micros, MICROS_PER_DAY)) ? Literal.ofTimestamp(micros) : null;
      case "timestamp_ntz" ->
          isPlainDay(Math.floorDiv(micros, MICROS_PER_DAY)) ? Literal.ofTimestampNtz(micros) : null;
      default -> null;
    };
  }

  private static boolean isPlainDay(long day) {
    return day >= FIRST_DAY && day <= LAST_DAY;
  }
}
