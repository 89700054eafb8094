package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.row.Records;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Keeps one of the rows that are equal in their last field, and puts their number after it.
 *
 * @param output the input's record with one more field, a long
 */
public record Copies(Schema output) implements Grouping {
  @Override
  public String description() {
    return "count the copies of each row";
  }

  @Override
  public Grouper bind() {
    List<Integer> fields = IntStream.range(0, output.getFields().size() - 1).boxed().toList();
    Schema input = Records.project(output, fields);
    return Grouper.by(
        new GroupColumns(input, List.of(fields.size() - 1)),
        List.of(
            new LeastEncoding(input, fields),
            new Accumulator.Derived((group, out) -> out.addLong(group.rows()))));
  }
}
