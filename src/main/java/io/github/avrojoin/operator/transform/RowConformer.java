package io.github.avrojoin.operator.transform;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Projection;
import io.github.avrojoin.data.batch.Recast;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.expression.Conversions;
import io.github.avrojoin.data.expression.Subset;
import io.github.avrojoin.data.expression.ValueFault;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Resolution;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * Writes rows in a given schema, converting a value only where nothing is lost.
 *
 * @param sources the input's field for each path of the output's, such as {@code ship.city}. The
 *     fields of the output that are not among them, nor lead to one, take their defaults.
 * @param valueFormats how each field of the input is read if it is text
 * @param owner what messages say that the schema is of
 */
public record RowConformer(
    Schema input,
    Map<List<String>, Integer> sources,
    List<ValueFormat> valueFormats,
    Schema output,
    Message owner)
    implements RowTransform {
  @Override
  public Optional<String> description() {
    return Optional.of("fit the schema " + output.getFullName());
  }

  @Override
  public Operator bind() {
    return record(output, List.of())::apply;
  }

  private Projection record(Schema type, List<String> above) {
    Projection projection = new Projection();
    for (Schema.Field field : type.getFields()) {
      List<String> path = Stream.concat(above.stream(), Stream.of(field.name())).toList();
      Integer source = sources.get(path);
      List<Integer> inner =
          sources.entrySet().stream()
              .filter(
                  entry -> source == null && Collections.indexOfSubList(entry.getKey(), path) == 0)
              .map(Map.Entry::getValue)
              .toList();
      if (source != null) {
        projection.add(
            source, converted(source, field.schema(), Display.quote(String.join(".", path))));
      } else if (inner.isEmpty()) {
        projection.addConstant(field.schema(), Resolution.encodedDefault(field));
      } else {
        projection.add(nested(field.schema(), path, inner));
      }
    }
    return projection;
  }

  /** A record of several columns, which is null if it may be and they all are. */
  private Function<Batch, Vector> nested(Schema type, List<String> path, List<Integer> inner) {
    Projection fields = record(Types.valueType(type), path);
    RowEncoder encoder = new RowEncoder(Types.valueType(type));
    boolean nullable = type.isNullable();
    Subset present = new Subset();
    return rows -> {
      present.all(rows.size());
      if (nullable) {
        boolean[] hasValue = new boolean[rows.size()];
        for (int column : inner) {
          boolean[] nulls = rows.column(column).flat().nulls;
          for (int row = 0; row < hasValue.length; row++) {
            hasValue[row] |= !nulls[row];
          }
        }
        present.keep(hasValue, true);
      }
      return present.spread(encoder.encode(fields.apply(present.of(rows))), rows.size());
    };
  }

  private Recast converted(int source, Schema type, String name) {
    Schema from = input.getFields().get(source).schema();
    if (Types.valueType(from).equals(Types.valueType(type)) && Recast.isFree(from, type)) {
      return values -> values;
    }
    Recoder conversion =
        Conversions.lossless(from, type, valueFormats.get(source))
            .orElseThrow(
                () ->
                    Problem.invalid(
                        Message.of(
                            "The field {} of {} is {}, which the column's {} cannot become.",
                            name,
                            owner,
                            Types.describe(type),
                            Types.describe(from))));
    return Recast.through(
        from,
        type,
        (value, out) -> {
          try {
            conversion.recode(value, out);
          } catch (ValueFault fault) {
            throw Problem.badData(
                Message.of(
                    "A value does not fit the field {} of {}: {}.", name, owner, fault.reason()));
          }
        });
  }
}
