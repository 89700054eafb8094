package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.key.ContentKey;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Types;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Gives the values of a column bytes that are the same for equal ones, and of which none starts
 * another. For one thread.
 */
final class ValueKeys {
  private final FieldCodec codec;
  private final @Nullable Recoder content;
  private final Flat encoded = new Flat();
  private final Flat keys = new Flat();

  ValueKeys(Schema type) {
    codec = new FieldCodec(type);
    content =
        switch (Kind.of(Types.valueType(type))) {
          case FLOAT, DOUBLE, BIG_DECIMAL, RECORD, ARRAY, MAP, UNION -> ContentKey.of(type);
          default -> null;
        };
  }

  /** Whether a value has only one encoding, which is then its key. */
  boolean areEncodings() {
    return content == null;
  }

  Flat of(Flat values) {
    codec.encode(values, encoded);
    if (content == null) {
      return encoded;
    }
    ByteSlice value = new ByteSlice();
    keys.reset(values.size(), false);
    for (int i = 0; i < values.size(); i++) {
      content.recode(encoded.get(i, value), keys.start(i));
      keys.end(i);
    }
    return keys;
  }
}
