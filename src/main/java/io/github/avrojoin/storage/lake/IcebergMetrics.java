package io.github.avrojoin.storage.lake;

import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.storage.format.FileMetrics;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.BinaryUtil;
import org.apache.iceberg.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of a new file, as far as an Iceberg table's {@code write.metadata.metrics}
 * properties want them.
 */
final class IcebergMetrics {
  private IcebergMetrics() {}

  static Metrics of(FileMetrics file, Schema schema, MetricsConfig modes) {
    Map<Integer, Long> sizes = new HashMap<>();
    Map<Integer, Long> values = new HashMap<>();
    Map<Integer, Long> nulls = new HashMap<>();
    Map<Integer, ByteBuffer> least = new HashMap<>();
    Map<Integer, ByteBuffer> greatest = new HashMap<>();
    file.columns()
        .forEach(
            (position, column) -> {
              NestedField field = schema.columns().get(position);
              int id = field.fieldId();
              MetricsModes.MetricsMode mode = modes.columnMode(field.name());
              if (mode instanceof MetricsModes.None) {
                return;
              }
              sizes.put(id, column.bytes());
              values.put(id, file.rows());
              column.nulls().ifPresent(count -> nulls.put(id, count));
              ValueRange range = column.values();
              // Readers differ on the order of UUIDs.
              if (!(mode instanceof MetricsModes.Counts)
                  && Kind.of(range.type()) != Kind.UUID_FIXED) {
                int length =
                    mode instanceof MetricsModes.Truncate cut && Kind.of(range.type()) != Kind.FIXED
                        ? cut.length()
                        : Integer.MAX_VALUE;
                JavaValues.of(range, range.least())
                    .map(value -> cutDown(value, length))
                    .ifPresent(
                        bound -> least.put(id, Conversions.toByteBuffer(field.type(), bound)));
                JavaValues.of(range, range.greatest())
                    .map(value -> cutUp(value, length))
                    .ifPresent(
                        bound -> greatest.put(id, Conversions.toByteBuffer(field.type(), bound)));
              }
            });
    return new Metrics(file.rows(), sizes, values, nulls, null, least, greatest);
  }

  private static Object cutDown(Object value, int length) {
    return value instanceof String text
        ? UnicodeUtil.truncateStringMin(text, length)
        : value instanceof ByteBuffer bytes ? BinaryUtil.truncateBinaryMin(bytes, length) : value;
  }

  /** Null if no value of that length lies above it. */
  private static @Nullable Object cutUp(Object value, int length) {
    return value instanceof String text
        ? UnicodeUtil.truncateStringMax(text, length)
        : value instanceof ByteBuffer bytes ? BinaryUtil.truncateBinaryMax(bytes, length) : value;
  }
}
