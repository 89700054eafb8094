package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.key.KeySpec;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.operator.stats.InputId;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Gives the columns of each group, and then its aggregates. With all columns and no aggregates, it
 * keeps one of each equal row.
 *
 * @param by the positions of the group's columns
 * @param key how a join compares those, if values that it takes for one are to be one group
 * @param oneSided the totals that a join before it would inflate by repeating rows
 */
public record Totals(
    Schema input,
    List<Integer> by,
    @Nullable KeySpec key,
    List<Aggregate> aggregates,
    Schema output,
    String description,
    List<OneSided> oneSided)
    implements Grouping {
  /** A sum, mean or count, as it was typed, of values that all come from one side of a join. */
  public record OneSided(String text, InputId side) implements Serializable {}

  public static Totals distinct(Schema rows) {
    return new Totals(
        rows,
        IntStream.range(0, rows.getFields().size()).boxed().toList(),
        null,
        List.of(),
        rows,
        "distinct",
        List.of());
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
        key == null && keys.keysAreEncodings()
            ? new Accumulator.Derived((group, out) -> group.key().copyTo(out))
            : new LeastEncoding(input, by));
    aggregates.forEach(aggregate -> accumulators.add(aggregate.accumulator(columns)));
    return key == null ? Grouper.by(keys, accumulators) : new KeyGrouper(input, key, accumulators);
  }
}
