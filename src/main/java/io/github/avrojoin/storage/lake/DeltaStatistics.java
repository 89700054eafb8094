package io.github.avrojoin.storage.lake;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.FileSummary;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The statistics that a Delta table's log has for one file. Writers round and cut some bounds, so
 * only the safe ones count.
 */
record DeltaStatistics(String json, LakeSchema columns) implements FileSummary {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  /** Some writers pass a decimal through a double. */
  static final int EXACT_DIGITS = 15;

  /** From this length on, the greatest text may be only the start of one. */
  private static final int CUT_TEXT = 32;

  /** A timestamp is cut to the millisecond. */
  private static final int CUT_MICROS = 1000;

  @Override
  public boolean rulesOut(ColumnRange wanted) {
    return values(wanted.column()).filter(own -> !own.overlaps(wanted.values())).isPresent();
  }

  @Override
  public Optional<ValueRange> values(String column) {
    JsonNode all = parsed();
    LakeField field = columns.field(column);
    String name = field.storedNames().get(0);
    Schema type = Types.valueType(field.type());
    JsonNode nulls = all.path("nullCount").path(name);
    boolean counted = nulls.isIntegralNumber() && !Kind.of(type).isNested();
    return Optional.of(
        ValueRange.ofStatistics(
            type,
            bound(all.path("minValues").path(name), type, -1),
            bound(all.path("maxValues").path(name), type, 1),
            !counted || nulls.asLong() != 0,
            !counted || nulls.asLong() != all.path("numRecords").asLong(-1)));
  }

  @Override
  public OptionalLong rows() {
    JsonNode rows = parsed().path("numRecords");
    return rows.isIntegralNumber() ? OptionalLong.of(rows.asLong()) : OptionalLong.empty();
  }

  private JsonNode parsed() {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException unusable) {
      return JSON.missingNode();
    }
  }

  /** {@code outward} is the sign of the way in which the bound may be too tight. */
  private static @Nullable ByteSlice bound(JsonNode value, Schema type, int outward) {
    Kind kind = Kind.of(type);
    boolean safe =
        switch (kind) {
          case INT, LONG, DATE, TIMESTAMP, LOCAL_TIMESTAMP -> true;
          case DECIMAL -> Types.precision(type) <= EXACT_DIGITS;
          case STRING -> outward < 0 || ByteSlice.of(value.asText()).length() < CUT_TEXT;
          default -> false;
        };
    if (!safe || !(value.isTextual() || value.isNumber())) {
      return null;
    }
    ByteBuilder encoded = new ByteBuilder();
    try {
      Parsers.of(type, ValueFormat.PLAIN).parse(ByteSlice.of(value.asText()), encoded);
    } catch (BadValueException unusable) {
      return null;
    }
    if (kind == Kind.TIMESTAMP || kind == Kind.LOCAL_TIMESTAMP) {
      long micros = encoded.slice().takeLong();
      encoded.clear();
      encoded.addLong(micros + (long) outward * CUT_MICROS);
    }
    return encoded.slice();
  }
}
