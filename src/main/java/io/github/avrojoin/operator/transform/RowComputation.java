package io.github.avrojoin.operator.transform;

import io.github.avrojoin.data.batch.Projection;
import io.github.avrojoin.data.batch.Recast;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Resolution;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Builds a row from fields that are copied and fields that are computed.
 *
 * @param sources for each field of the output its position in the input, or -1 if it is computed
 * @param expressions those of the computed fields, in order
 */
public record RowComputation(
    Schema input, List<Integer> sources, List<Expression> expressions, Schema output)
    implements RowTransform {
  private List<Integer> computedFields() {
    return IntStream.range(0, sources.size())
        .boxed()
        .filter(field -> sources.get(field) < 0)
        .toList();
  }

  @Override
  public Optional<String> description() {
    return Optional.of(
        "compute "
            + String.join(
                ", ", Column.names(Column.of(Records.project(output, computedFields())))));
  }

  @Override
  public boolean computes(String column) {
    return Column.names(Column.of(Records.project(output, computedFields()))).contains(column);
  }

  @Override
  public Operator bind() {
    List<Column> columns = Column.of(input);
    Projection projection = new Projection();
    int next = 0;
    for (Schema.Field field : output.getFields()) {
      int source = sources.get(field.pos());
      if (source < 0) {
        projection.add(expressions.get(next++).compile(columns)::evaluate);
      } else {
        projection.add(
            source, Recast.between(columns.get(source).type(), field.schema(), Resolution::new));
      }
    }
    return projection::apply;
  }
}
