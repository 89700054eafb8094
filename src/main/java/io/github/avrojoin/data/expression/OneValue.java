package io.github.avrojoin.data.expression;

import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.FieldSkipper;
import org.apache.avro.Schema;

/** Decodes single values of a type, for what gets them one at a time. For one thread. */
final class OneValue {
  private final FieldCodec codec;
  private final FieldSkipper skipper;
  private final ByteBuilder padded = new ByteBuilder(64);
  private final Flat value = new Flat();
  private final int[] start = {0};
  private final int[] end = {0};

  OneValue(Schema type) {
    codec = new FieldCodec(type);
    skipper = FieldSkipper.of(type);
  }

  /**
   * Takes a value off the front of some bytes, as a vector of one row that is valid until the next
   * call.
   */
  Flat take(ByteSlice in) {
    int to = skipper.skip(in.array, in.from, 0);
    padded.clear();
    padded.add(in.array, in.from, to);
    in.from = to;
    codec.decode(padded.reserve(Flat.SPARE_BYTES), start, 1, value, end);
    return value;
  }
}
