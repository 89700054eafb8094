package io.github.avrojoin.operator.match;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.key.Key;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.Side;
import io.github.avrojoin.data.key.ValueRange;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Mergeable;
import io.github.avrojoin.data.row.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * The least and the greatest value in each part of one side's key, by which the other side's reader
 * can skip rows. Text has none: keys that match may be stored apart, one with a byte order mark,
 * and the hints need the texts that match nothing.
 */
public final class KeyBounds implements Mergeable<KeyBounds> {
  private static final long serialVersionUID = 1L;
  private static final Set<Kind> BOUNDED =
      EnumSet.of(
          Kind.INT,
          Kind.LONG,
          Kind.DECIMAL,
          Kind.DATE,
          Kind.TIME,
          Kind.TIMESTAMP,
          Kind.LOCAL_TIMESTAMP);

  /** For each part its field, or -1 if it has no bounds. */
  private final int[] fields;

  private final long[] least;
  private final long[] greatest;

  public KeyBounds(JoinSpec spec, Side side) {
    fields =
        IntStream.range(0, spec.equalParts())
            .map(
                part ->
                    comparesAsStored(spec, part)
                        ? spec.side(side).key().columns().get(part).path().get(0)
                        : -1)
            .toArray();
    least = new long[fields.length];
    greatest = new long[fields.length];
    Arrays.fill(least, Long.MAX_VALUE);
    Arrays.fill(greatest, Long.MIN_VALUE);
  }

  private static boolean comparesAsStored(JoinSpec spec, int part) {
    return Stream.of(spec.left(), spec.right())
            .allMatch(side -> BOUNDED.contains(Kind.of(typeOf(side, part))))
        && KeyDomain.of(typeOf(spec.left(), part)).equals(KeyDomain.of(typeOf(spec.right(), part)));
  }

  private static Schema typeOf(SideSpec side, int part) {
    return Types.valueType(fieldOf(side, part).schema());
  }

  private static Schema.Field fieldOf(SideSpec side, int part) {
    return side.input().getFields().get(side.key().columns().get(part).path().get(0));
  }

  /** Takes in some rows of the side's input. */
  public void add(Batch rows) {
    for (int part = 0; part < fields.length; part++) {
      if (fields[part] >= 0) {
        add(part, rows.column(fields[part]).flat());
      }
    }
  }

  private void add(int part, Flat values) {
    if (!values.inLongs()) {
      fields[part] = -1;
      return;
    }
    long low = least[part];
    long high = greatest[part];
    long[] longs = values.longs;
    boolean[] nulls = values.nulls;
    for (int row = 0, size = values.size(); row < size; row++) {
      if (!nulls[row]) {
        low = Math.min(low, longs[row]);
        high = Math.max(high, longs[row]);
      }
    }
    least[part] = low;
    greatest[part] = high;
  }

  @Override
  public void merge(KeyBounds other) {
    for (int part = 0; part < fields.length; part++) {
      fields[part] = Math.min(fields[part], other.fields[part]);
      least[part] = Math.min(least[part], other.least[part]);
      greatest[part] = Math.max(greatest[part], other.greatest[part]);
    }
  }

  /**
   * Where the partners of the side's rows lie, in the other's input. Each range has the nulls too,
   * since only reading counts those.
   */
  public List<ColumnRange> ofPartners(JoinSpec spec, Side side) {
    List<ColumnRange> ranges = new ArrayList<>();
    for (int part = 0; part < fields.length; part++) {
      if (fields[part] >= 0) {
        Schema type = typeOf(spec.side(side), part);
        boolean any = least[part] <= greatest[part];
        ranges.add(
            new ColumnRange(
                Column.of(fieldOf(spec.side(side.other()), part)).name(),
                new ValueRange(
                    type,
                    any ? bound(type, least[part]) : null,
                    any ? bound(type, greatest[part]) : null,
                    true,
                    any)));
      }
    }
    return ranges;
  }

  private static ValueRange.Bound bound(Schema type, long value) {
    Flat one = new Flat().reset(1, true);
    one.longs[0] = value;
    ByteBuilder encoded = new ByteBuilder();
    new FieldCodec(type).encode(one, 0, encoded);
    return new ValueRange.Bound(new Key(encoded.slice()), true);
  }
}
