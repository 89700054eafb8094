package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.row.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/**
 * Gives the columns of each group, and then its aggregates. With all columns and no aggregates, it
 * keeps one of each equal row.
 *
 * @param by the positions of the group's columns
 */
public record Totals(
    Schema input, List<Integer> by, List<Aggregate> aggregates, Schema output, String description)
    implements Grouping {
  public static Totals distinct(Schema rows) {
    return new Totals(
        rows,
        IntStream.range(0, rows.getFields().size()).boxed().toList(),
        List.of(),
        rows,
        "distinct");
  }

  @Override
  public boolean isGlobal() {
    return by.isEmpty();
  }

  @Override
  public Grouper bind() {
    GroupColumns keys = new GroupColumns(input, by);
    List<Column> columns = Column.of(input);
    List<Accumulator> accumulators = new ArrayList<>();
    accumulators.add(
        keys.keysAreEncodings()
            ? new Accumulator.Derived((group, out) -> group.key().copyTo(out))
            : new LeastEncoding(input, by));
    aggregates.forEach(aggregate -> accumulators.add(aggregate.accumulator(columns)));
    return Grouper.by(keys, accumulators);
  }
}
