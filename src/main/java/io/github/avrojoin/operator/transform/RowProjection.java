package io.github.avrojoin.operator.transform;

import io.github.avrojoin.data.batch.Projection;
import io.github.avrojoin.data.row.Records;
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
    return Projection.of(fields)::apply;
  }
}
