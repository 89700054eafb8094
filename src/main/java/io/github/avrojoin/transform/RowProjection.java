package io.github.avrojoin.transform;

import io.github.avrojoin.format.RowWarning;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.Splicer;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.Schema;

/** Keeps some of a row's fields, in this order. */
public record RowProjection(Schema input, List<Integer> fields) implements RowTransform {
  @Override
  public Schema output() {
    return Records.project(input, fields);
  }

  @Override
  public Operator bind(Consumer<RowWarning> warnings) {
    Splicer splice = Splicer.projecting(input, fields);
    Row projected = new Row(output());
    return row -> projected.wrap(splice.apply(row));
  }
}
