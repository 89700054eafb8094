package io.github.avrojoin.operator.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Dictionary;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Node;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.Printers;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.operator.sort.Spill;
import io.github.avrojoin.operator.sort.SpillFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.avro.Schema;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TotalsTest {
  private static final Schema ROWS =
      Records.of(
          "Rows",
          List.of(
              Column.of("k", Types.nullable(Types.named("long"))),
              Column.of("n", Types.nullable(Types.named("long"))),
              Column.of("x", Types.nullable(Types.named("double")))));
  @TempDir Path folder;
  private final List<Aggregate> aggregates = new ArrayList<>();

  private void total(Aggregate.Function function, int field) {
    aggregates.add(
        new Aggregate(
            function,
            new Expression("a column", new Node.Field(0, field, false, ValueFormat.PLAIN)),
            null));
  }

  private static Flat column(Number... values) {
    Flat flat = new Flat().reset(values.length, true);
    for (int i = 0; i < values.length; i++) {
      if (values[i] == null) {
        flat.setNull(i);
      } else {
        flat.longs[i] =
            values[i] instanceof Double real
                ? Double.doubleToRawLongBits(real)
                : values[i].longValue();
      }
    }
    return flat;
  }

  private static Dictionary coded(Flat entries, int... codes) {
    Dictionary dictionary = new Dictionary();
    System.arraycopy(codes, 0, dictionary.reset(entries, codes.length), 0, codes.length);
    return dictionary;
  }

  private static Batch batch(Vector... columns) {
    Batch batch = new Batch(columns.length).reset(columns[0].size());
    for (int i = 0; i < columns.length; i++) {
      batch.set(i, columns[i]);
    }
    return batch;
  }

  private List<String> run(List<Integer> by, long budget, List<Batch> batches) throws IOException {
    List<Column> columns = new ArrayList<>(Column.of(Records.project(ROWS, by)));
    aggregates.forEach(
        aggregate ->
            columns.add(Column.of("a" + columns.size(), aggregate.columnType(Column.of(ROWS)))));
    Totals totals =
        new Totals(ROWS, by, null, aggregates, Records.of("Totals", columns), "totals", List.of());
    List<String> result = new ArrayList<>();
    try (SpillFiles files = new SpillFiles(folder)) {
      GroupMerger merger =
          new GroupMerger(
              totals.bind(),
              new Spill(files, budget, () -> {}),
              row -> result.add(printed(columns, row)));
      GroupCombiner combiner =
          new GroupCombiner(
              totals.bind(),
              budget,
              new GroupCombiner.Receivers(
                  merger::merge, merger::mark, rows -> result.add("ungrouped")));
      for (Batch batch : batches) {
        combiner.accept(batch);
      }
      combiner.flush();
      merger.finishPartition();
      assertThat(merger.rows()).isEqualTo(batches.stream().mapToLong(Batch::size).sum());
    }
    return result;
  }

  private static String printed(List<Column> columns, ByteSlice row) {
    ByteSlice rest = new ByteSlice().set(row);
    ByteBuilder text = new ByteBuilder();
    for (Column column : columns) {
      Printers.of(column.type()).print(rest, text);
      text.add('|');
    }
    return text.toString();
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1 << 20})
  void sumsWidenWhenALongOverflows(long budget) throws IOException {
    for (Aggregate.Function function :
        List.of(
            Aggregate.Function.SUM,
            Aggregate.Function.COUNT,
            Aggregate.Function.COUNT_DISTINCT,
            Aggregate.Function.MIN,
            Aggregate.Function.MAX)) {
      total(function, 1);
    }
    Batch rows =
        batch(
            column(1, 1, 1, 2, 2, null),
            column(Long.MAX_VALUE, Long.MAX_VALUE, -3, Long.MIN_VALUE, null, null),
            column(0, 0, 0, 0, 0, 0));
    assertThat(run(List.of(0), budget, List.of(rows, rows)))
        .containsExactlyInAnyOrder(
            "1|36893488147419103222|6|2|-3|9223372036854775807|",
            "2|-18446744073709551616|2|1|-9223372036854775808|-9223372036854775808|",
            "||0|0|||");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1 << 20})
  void codesOfAnotherDictionaryMeanOtherGroups(long budget) throws IOException {
    total(Aggregate.Function.COUNT, 2);
    Flat first = column(7, 8, null);
    Flat second = column(8, 9, 7, 7);
    Flat flags = column(0, 1);
    Flat ones = column(1.0, 1.0, 1.0);
    assertThat(
            run(
                List.of(0, 1),
                budget,
                List.of(
                    batch(coded(first, 0, 1, 0), coded(flags, 0, 1, 0), ones),
                    batch(coded(first, 0, 2, 1), coded(flags, 0, 0, 0), ones),
                    batch(column(9, 7, 8), coded(flags, 1, 0, 1), ones),
                    batch(coded(second, 0, 2, 3), coded(flags, 0, 0, 0), ones))))
        .containsExactlyInAnyOrder("7|0|6|", "8|1|2|", "|0|1|", "8|0|2|", "9|1|1|");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1 << 20})
  void theTwoZerosAreOneGroupAndNanIsTheGreatest(long budget) throws IOException {
    Batch rows = batch(column(1, 1, 2, 2), column(0, 0, 0, 0), column(-0.0, 0.0, Double.NaN, -1.5));
    assertThat(run(List.of(2), budget, List.of(rows)))
        .containsExactlyInAnyOrder("0.0|", "NaN|", "-1.5|");
    total(Aggregate.Function.MIN, 2);
    total(Aggregate.Function.MAX, 2);
    total(Aggregate.Function.SUM, 2);
    assertThat(run(List.of(0), budget, List.of(rows)))
        .containsExactlyInAnyOrder("1|-0.0|0.0|0.0|", "2|-1.5|NaN|NaN|");
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1 << 20})
  void sumsOfDoublesAreExact(long budget) throws IOException {
    total(Aggregate.Function.SUM, 2);
    Random random = new Random(5);
    List<Batch> batches = new ArrayList<>();
    BigDecimal[] sums = {BigDecimal.ZERO, BigDecimal.ZERO};
    for (int i = 0; i < 200; i++) {
      double large = Math.scalb(random.nextDouble(), random.nextInt(1000));
      double small = random.nextDouble();
      double other = random.nextGaussian();
      batches.add(
          random.nextInt(batches.size() + 1),
          batch(column(0, 0, 1), column(0, 0, 0), column(large, small, other)));
      batches.add(batch(column(0), column(0), column(-large)));
      sums[0] = sums[0].add(new BigDecimal(small));
      sums[1] = sums[1].add(new BigDecimal(other));
    }
    assertThat(run(List.of(0), budget, batches))
        .containsExactlyInAnyOrder(
            "0|" + sums[0].doubleValue() + "|", "1|" + sums[1].doubleValue() + "|");
  }
}
