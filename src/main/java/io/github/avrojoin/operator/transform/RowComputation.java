package io.github.avrojoin.operator.transform;

import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Term;
import io.github.avrojoin.data.expression.Values;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Resolution;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Splicer;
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
    Schema computed = Records.project(output, computedFields());
    Term[] terms =
        expressions.stream().map(expression -> expression.compile(columns)).toArray(Term[]::new);
    Values.Encoder[] encoders =
        computed.getFields().stream()
            .map(field -> Values.encoder(field.schema()))
            .toArray(Values.Encoder[]::new);
    Splicer.Builder fields = new Splicer.Builder(input, computed, Resolution::new);
    int next = 0;
    for (Schema.Field field : output.getFields()) {
      if (sources.get(field.pos()) < 0) {
        fields.second(next++, field.schema());
      } else {
        fields.first(sources.get(field.pos()), field.schema());
      }
    }
    Splicer splice = fields.build();
    ByteBuilder bytes = new ByteBuilder();
    Row values = new Row(computed);
    Row result = new Row(output);
    int unmoved =
        (int)
            IntStream.range(0, sources.size())
                .takeWhile(
                    field ->
                        sources.get(field) == field
                            && output
                                .getFields()
                                .get(field)
                                .schema()
                                .equals(input.getFields().get(field).schema()))
                .count();
    return RowWise.mapping(
        input,
        output,
        row -> {
          bytes.clear();
          for (int i = 0; i < terms.length; i++) {
            values.starts()[i] = bytes.length();
            encoders[i].add(terms[i].of(row), bytes);
          }
          return result.wrapExtending(splice.apply(row, values.wrapWritten(bytes)), row, unmoved);
        });
  }
}
