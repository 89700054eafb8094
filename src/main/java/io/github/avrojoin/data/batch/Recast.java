package io.github.avrojoin.data.batch;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Encodings;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.avro.Schema;

/** Gives a column another type. For one thread. */
@FunctionalInterface
public interface Recast {
  Vector apply(Vector values);

  /**
   * The recast between two types. It costs nothing where a vector of the one is a vector of the
   * other, and else uses one of {@code recoders}.
   */
  static Recast between(Schema from, Schema to, BiFunction<Schema, Schema, Recoder> recoders) {
    return isFree(from, to) ? values -> values : through(from, to, recoders.apply(from, to));
  }

  /** Whether a vector of the one type is a vector of the other. */
  static boolean isFree(Schema from, Schema to) {
    Schema value = Types.valueType(from);
    Schema wanted = Types.valueType(to);
    boolean several = value.isUnion() || wanted.isUnion();
    return (to.isNullable() || !from.isNullable())
        && value.isUnion() == wanted.isUnion()
        && Encodings.prefix(several ? from : value, several ? to : wanted)
            .filter(prefix -> prefix.length == 0)
            .isPresent();
  }

  /** The recast that puts every value through a recoder. */
  static Recast through(Schema from, Schema to, Recoder recoder) {
    FieldCodec source = new FieldCodec(from);
    EncodedRows recoded =
        new EncodedRows(Records.of("avrojoin.Value", List.of(Column.of("value", to))));
    ByteBuilder encoded = new ByteBuilder();
    ByteSlice value = new ByteSlice();
    Flat rows = new Flat();
    return vector -> {
      Flat values = vector.flat();
      rows.reset(values.size(), false);
      for (int i = 0; i < values.size(); i++) {
        encoded.clear();
        source.encode(values, i, encoded);
        recoder.recode(value.set(encoded), rows.start(i));
        rows.end(i);
      }
      return recoded.of(rows).column(0);
    };
  }
}
