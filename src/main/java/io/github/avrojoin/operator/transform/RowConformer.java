package io.github.avrojoin.operator.transform;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.expression.Conversions;
import io.github.avrojoin.data.expression.ValueFault;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.NullTests;
import io.github.avrojoin.data.row.Recoder;
import io.github.avrojoin.data.row.Resolution;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * Writes rows in a given schema, converting a value only where nothing is lost.
 *
 * @param sources the input's field for each path of the output's, such as {@code ship.city}. The
 *     fields of the output that are not among them, nor lead to one, take their defaults.
 * @param valueFormats how each field of the input is read if it is text
 */
public record RowConformer(
    Schema input, Map<List<String>, Integer> sources, List<ValueFormat> valueFormats, Schema output)
    implements RowTransform {
  @Override
  public Optional<String> description() {
    return Optional.of("fit the schema " + output.getFullName());
  }

  @Override
  public Operator bind() {
    BiConsumer<Row, ByteBuilder> writer = record(output, List.of());
    ByteBuilder bytes = new ByteBuilder();
    Row result = new Row(output);
    return RowWise.mapping(
        input,
        output,
        row -> {
          bytes.clear();
          writer.accept(row, bytes);
          return result.wrap(bytes.slice());
        });
  }

  private BiConsumer<Row, ByteBuilder> record(Schema type, List<String> above) {
    List<BiConsumer<Row, ByteBuilder>> fields =
        type.getFields().stream()
            .map(
                field ->
                    field(field, Stream.concat(above.stream(), Stream.of(field.name())).toList()))
            .toList();
    return (row, out) -> {
      for (BiConsumer<Row, ByteBuilder> field : fields) {
        field.accept(row, out);
      }
    };
  }

  private BiConsumer<Row, ByteBuilder> field(Schema.Field field, List<String> path) {
    Integer source = sources.get(path);
    if (source != null) {
      return converted(source, field.schema(), Display.quote(String.join(".", path)));
    }
    List<Integer> inner =
        sources.entrySet().stream()
            .filter(entry -> Collections.indexOfSubList(entry.getKey(), path) == 0)
            .map(Map.Entry::getValue)
            .toList();
    if (inner.isEmpty()) {
      byte[] fallback = Resolution.encodedDefault(field);
      return (row, out) -> out.add(fallback);
    }
    Schema type = field.schema();
    BiConsumer<Row, ByteBuilder> record = record(Types.valueType(type), path);
    if (!type.isUnion()) {
      return record;
    }
    int branch = type.getTypes().indexOf(Types.valueType(type));
    byte[] absent = type.isNullable() ? Types.encodedNull(type) : null;
    List<Predicate<Row>> nullTests =
        inner.stream().map(position -> NullTests.of(input, position)).toList();
    return (row, out) -> {
      if (absent != null && nullTests.stream().allMatch(test -> test.test(row))) {
        out.add(absent);
      } else {
        out.addLong(branch);
        record.accept(row, out);
      }
    };
  }

  private BiConsumer<Row, ByteBuilder> converted(int source, Schema type, String name) {
    Schema from = input.getFields().get(source).schema();
    Recoder conversion =
        Conversions.lossless(from, type, valueFormats.get(source))
            .orElseThrow(
                () ->
                    Problem.invalid(
                        Message.of(
                            "The field {} of --output-schema is {}, which the column's {} cannot"
                                + " become.",
                            name,
                            Types.describe(type),
                            Types.describe(from))));
    ByteSlice value = new ByteSlice();
    return (row, out) -> {
      try {
        conversion.recode(row.from(source, value), out);
      } catch (ValueFault fault) {
        throw Problem.badData(
            Message.of(
                "A value does not fit the field {} of --output-schema: {}.", name, fault.reason()));
      }
    };
  }
}
