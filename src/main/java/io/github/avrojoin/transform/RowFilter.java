package io.github.avrojoin.transform;

import io.github.avrojoin.key.Condition;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.value.ValueFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.avro.Schema;

/**
 * Keeps the rows that meet all of some conditions.
 *
 * @param conditions each names its column exactly
 * @param untyped the text columns that no type was given for
 */
public record RowFilter(
    Schema output, List<Condition> conditions, Set<String> untyped, ValueFormat valueFormat)
    implements RowTransform {
  @Override
  public Operator bind() {
    List<String> names = Column.names(Column.of(output));
    Predicate<Row> all =
        conditions.stream()
            .map(
                condition ->
                    condition.compile(
                        output,
                        names.indexOf(condition.column()),
                        untyped.contains(condition.column()),
                        valueFormat,
                        message -> {
                          throw Problem.badData(message);
                        }))
            .reduce(Predicate::and)
            .orElse(row -> true);
    return row -> all.test(row) ? row : null;
  }
}
