package io.github.avrojoin.data.row;

import java.util.function.Predicate;
import org.apache.avro.Schema;

/** Tells whether a field of a row is null. */
public final class NullTests {
  private NullTests() {}

  /** The test of one field, for one thread. */
  public static Predicate<Row> of(Schema record, int field) {
    Schema type = record.getFields().get(field).schema();
    boolean nullable = type.isNullable();
    if (!type.isUnion() || !nullable) {
      return row -> nullable;
    }
    int nullIndex = type.getIndexNamed("null");
    ByteSlice in = new ByteSlice();
    return row -> row.from(field, in).takeInt() == nullIndex;
  }
}
