package io.github.avrojoin.transform;

import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Splicer;
import java.util.List;
import org.apache.avro.Schema;

/** Keeps some of a row's fields, in this order, under the names that {@code output} has. */
public record RowProjection(Schema input, List<Integer> fields, Schema output)
    implements RowTransform {
  public RowProjection(Schema input, List<Integer> fields) {
    this(input, fields, Records.project(input, fields));
  }

  @Override
  public Operator bind() {
    Splicer splice = Splicer.projecting(input, fields);
    Row projected = new Row(output);
    return row -> projected.wrap(splice.apply(row));
  }
}
