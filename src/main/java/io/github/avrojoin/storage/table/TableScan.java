package io.github.avrojoin.storage.table;

import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.operator.transform.ExpressionFilter;
import io.github.avrojoin.operator.transform.RowProjection;
import io.github.avrojoin.operator.transform.RowTransform;
import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;

/**
 * What a task needs to turn the rows of any file of a table into those that its job works on.
 *
 * @param schema the table's, with all its columns
 * @param untyped the text columns that no type was given for
 * @param columns the positions of those that are read, in ascending order
 * @param predicates by which a reader may skip rows
 * @param transforms what then happens to each row
 */
public record TableScan(
    Schema schema,
    Set<String> untyped,
    ValueFormat valueFormat,
    List<Integer> columns,
    List<ColumnRange> predicates,
    List<RowTransform> transforms)
    implements Serializable {

  /** A scan of every row and column. */
  public TableScan(Schema schema, Set<String> untyped, ValueFormat valueFormat) {
    this(
        schema,
        untyped,
        valueFormat,
        IntStream.range(0, schema.getFields().size()).boxed().toList(),
        List.of(),
        List.of());
  }

  public TableScan of(List<Integer> wanted, List<ColumnRange> skipping) {
    return new TableScan(schema, untyped, valueFormat, wanted, skipping, List.of());
  }

  public TableScan then(RowTransform next) {
    return new TableScan(
        schema,
        untyped,
        valueFormat,
        columns,
        predicates,
        Stream.concat(transforms.stream(), Stream.of(next)).toList());
  }

  /** The record of the rows that come out. */
  public Schema output() {
    return transforms.isEmpty()
        ? Records.project(schema, columns)
        : transforms.get(transforms.size() - 1).output();
  }

  /** The table's column whose values a field of the output has unchanged, or -1. */
  public int storedColumn(int field) {
    for (int i = transforms.size() - 1; i >= 0 && field >= 0; i--) {
      RowTransform transform = transforms.get(i);
      field =
          transform instanceof RowProjection projection
              ? projection.fields().get(field)
              : transform instanceof ExpressionFilter ? field : -1;
    }
    return field < 0 ? -1 : columns.get(field);
  }
}
