package io.github.avrojoin.operator.transform;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Filter;
import io.github.avrojoin.data.row.Column;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.avro.Schema;

/**
 * Keeps the rows for which all of some expressions are true.
 *
 * @param early whether they are conditions of a later filter. A row for which one fails then stays,
 *     since it may never get that far.
 */
public record ExpressionFilter(Schema output, List<Expression> conditions, boolean early)
    implements RowTransform {
  @Override
  public Optional<String> description() {
    return Optional.of(
        (early ? "filter before the join, for " : "filter ")
            + conditions.stream()
                .map(Expression::text)
                .distinct()
                .collect(Collectors.joining(" and ")));
  }

  @Override
  public Operator bind() {
    Filter filter = Filter.allOf(conditions, Column.of(output));
    Batch kept = new Batch(output.getFields().size());
    return rows -> {
      Selection selected = early ? filter.selectPossible(rows) : filter.select(rows);
      return selected.size() == rows.size() ? rows : kept.select(rows, selected);
    };
  }
}
