package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.batch.FieldCodec;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.FieldSkipper;
import io.github.avrojoin.data.row.Types;
import java.io.IOException;
import java.util.Arrays;
import org.apache.avro.Schema;

/**
 * Notes the levels and the places of one nested column's values in a batch, and then decodes them
 * together.
 */
final class LeafShredder implements Shredder {
  private final ColumnWriter column;
  private final int definition;
  private final boolean repeats;
  private final boolean isUnion;
  private final int nullBranch;
  private final FieldSkipper skipper;
  private final FieldCodec codec;
  private int[] starts = {};
  private int count;

  /** {@code type} may be a union with null, if the leaf itself is optional. */
  LeafShredder(Nesting.Leaf leaf, Schema type, ColumnWriter column) {
    this.column = column;
    definition = leaf.definition();
    repeats = leaf.repetition() > 0;
    isUnion = type.isUnion();
    nullBranch =
        Types.branches(type).stream().map(Schema::getType).toList().indexOf(Schema.Type.NULL);
    skipper = FieldSkipper.of(Types.valueType(type));
    codec = new FieldCodec(Types.valueType(type));
  }

  @Override
  public void write(ByteSlice in, int repetition) {
    if ((isUnion ? in.takeInt() : 0) == nullBranch) {
      addLevels(definition - 1, repetition);
      return;
    }
    addLevels(definition, repetition);
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, Math.max(8, 2 * count));
    }
    starts[count++] = in.from;
    in.from = skipper.skip(in.array, in.from, 0);
  }

  /** Alone, this says that the column, or something above it, is null or empty. */
  void addLevels(int definedUpTo, int repetition) {
    column.definitions.add(definedUpTo);
    if (repeats) {
      column.repetitions.add(repetition);
    }
  }

  void endBatch(byte[] bytes, Flat values) throws IOException {
    codec.decode(bytes, starts, count, values, new int[count]);
    count = 0;
    column.addValues(values);
  }
}
