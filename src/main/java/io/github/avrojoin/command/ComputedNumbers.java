package io.github.avrojoin.command;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Builtin;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Node;
import io.github.avrojoin.data.expression.ValueType;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.mapreduce.job.JobRunner;
import io.github.avrojoin.mapreduce.strategy.DigitsLogic;
import io.github.avrojoin.operator.transform.RowComputation;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.storage.output.Channel;
import io.github.avrojoin.storage.table.SourceTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Gives the numbers that were computed from untyped text a decimal type, for the formats whose
 * columns have one scale.
 */
final class ComputedNumbers {
  private ComputedNumbers() {}

  /** The positions of an output's columns that need such a type. */
  static List<Integer> in(Channel channel) {
    boolean hasSchema = channel.format().format().hasSchemaAndCodec();
    return channel.rows().getFields().stream()
        .filter(field -> hasSchema && ValueType.of(field.schema()).isComputed())
        .map(Schema.Field::pos)
        .toList();
  }

  /** Runs a job over the result, and gives the cast to the least scales that keep every digit. */
  static RowTransform cast(Schema rows, List<Integer> fields, SourceTable result, JobRunner jobs)
      throws IOException {
    List<DigitsLogic.Digits> digits = new DigitsLogic(rows, fields).run(result, jobs);
    List<Column> columns = new ArrayList<>(Column.of(rows));
    List<Expression> casts = new ArrayList<>();
    for (int i = 0; i < fields.size(); i++) {
      Column column = columns.get(fields.get(i));
      int needed = digits.get(i).whole() + digits.get(i).scale();
      if (needed > ValueType.MOST_DIGITS) {
        throw Problem.badData(
            Message.of(
                "The values of {} need {} digits, and a decimal has at most {}. Use round, or"
                    + " cast(... as double).",
                Display.quote(column.name()),
                needed,
                ValueType.MOST_DIGITS));
      }
      Schema type = Types.decimal(ValueType.MOST_DIGITS, digits.get(i).scale());
      columns.set(fields.get(i), column.retyped(Types.nullable(type)));
      casts.add(
          new Expression(
              column.name(),
              new Node.Call(
                  0,
                  Builtin.CAST,
                  List.of(
                      new Node.Field(0, fields.get(i), false, ValueFormat.PLAIN),
                      Node.Literal.text(0, Types.describe(type))))));
    }
    return new RowComputation(
        rows,
        IntStream.range(0, columns.size())
            .map(field -> fields.contains(field) ? -1 : field)
            .boxed()
            .toList(),
        casts,
        Records.like(rows, columns));
  }
}
