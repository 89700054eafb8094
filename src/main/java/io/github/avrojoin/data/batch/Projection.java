package io.github.avrojoin.data.batch;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Makes batches whose columns are taken from others, given another type, or constant. For one
 * thread.
 */
public final class Projection {
  private final List<Function<Batch, Vector>> columns = new ArrayList<>();
  private @Nullable Batch result;

  /** Keeps these fields, in this order. */
  public static Projection of(List<Integer> fields) {
    Projection projection = new Projection();
    fields.forEach(field -> projection.add(batch -> batch.column(field)));
    return projection;
  }

  public void add(Function<Batch, Vector> column) {
    columns.add(column);
  }

  public void add(int field, Recast recast) {
    add(batch -> recast.apply(batch.column(field)));
  }

  public void addConstant(Schema type, byte[] encoded) {
    Constant value = Constant.of(type, encoded);
    add(batch -> value.sized(batch.size()));
  }

  public Batch apply(Batch input) {
    if (result == null) {
      result = new Batch(columns.size());
    }
    result.reset(input.size());
    for (int i = 0; i < columns.size(); i++) {
      result.set(i, columns.get(i).apply(input));
    }
    return result;
  }
}
