package io.github.avrojoin.command.discover;

import io.github.avrojoin.data.key.Hashes;
import io.github.avrojoin.data.key.KeyDomain;
import io.github.avrojoin.data.key.KeyNormalization;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.NullTests;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.value.Numbers;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import java.util.List;
import java.util.function.Predicate;

/** What a sample shows of one column, taking its values as loosely as any join could. */
final class SampledColumn {
  private static final int LONGEST_KEY = 200;

  final int position;
  final String name;
  final KeyCounts values;
  private final TableSample sample;
  private final Printer printer;
  private final Predicate<Row> isNull;
  private long whole;
  private long fractional;
  private long length;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;

  private SampledColumn(TableSample sample, Column column) {
    this.sample = sample;
    position = column.field().pos();
    name = column.name();
    values = new KeyCounts(sample.rows.size());
    printer = Printers.of(column.type());
    isNull = NullTests.of(sample.schema, position);
  }

  /** Those of the first so many columns that could be keys. */
  static List<SampledColumn> of(TableSample sample, int mostColumns) {
    List<SampledColumn> columns =
        Column.of(sample.schema).stream()
            .filter(column -> KeyDomain.of(column.type()).isPresent())
            .limit(mostColumns)
            .map(column -> new SampledColumn(sample, column))
            .toList();
    ByteBuilder text = new ByteBuilder();
    ByteBuilder key = new ByteBuilder();
    ByteSlice view = new ByteSlice();
    sample.forEach(
        row -> {
          for (SampledColumn column : columns) {
            column.see(row, text, key, view);
          }
        });
    return columns.stream()
        .filter(
            column ->
                column.values.total() > 0 && column.length / column.values.total() <= LONGEST_KEY)
        .toList();
  }

  private void see(Row row, ByteBuilder text, ByteBuilder key, ByteSlice view) {
    if (isNull.test(row)) {
      return;
    }
    text.clear();
    printer.print(row.from(position, view), text);
    length += text.length();
    long number = Numbers.unscaled(view.set(text), 0, false);
    if (number != Numbers.NOT_SIMPLE) {
      whole++;
      least = Math.min(least, number);
      greatest = Math.max(greatest, number);
    } else if (Numbers.isPlain(view)) {
      fractional++;
    }
    key.clear();
    KeyNormalization.LOOSEST.add(view, key);
    values.add(Hashes.of(view.set(key)));
  }

  boolean isWholeNumbers() {
    return whole > 0.9 * values.total();
  }

  /** Amounts and measures are seldom keys. */
  boolean isFractions() {
    return fractional > 0.5 * values.total();
  }

  /** The share of the whole numbers from its least to its greatest that it has. */
  double density() {
    return Math.min(1, values.distinctInTable(sample.scale) / span());
  }

  private double span() {
    return (double) greatest - least + 1;
  }

  /** The share of its range of whole numbers that another column's range covers. */
  double rangeCoveredBy(SampledColumn other) {
    return Math.max(
            0, (double) Math.min(greatest, other.greatest) - Math.max(least, other.least) + 1)
        / span();
  }

  /** Whether two samples that share no value may yet be of columns that do. */
  boolean resembles(SampledColumn other) {
    if (isWholeNumbers() || other.isWholeNumbers()) {
      return isWholeNumbers() && other.isWholeNumbers() && rangeCoveredBy(other) > 0;
    }
    return Math.abs(length / (double) values.total() - other.length / (double) other.values.total())
        < 1;
  }
}
