package io.github.avrojoin.storage.table;

import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.RowBatcher;
import io.github.avrojoin.data.expression.Expression;
import io.github.avrojoin.data.expression.Node;
import io.github.avrojoin.data.expression.Predicates;
import io.github.avrojoin.data.expression.WhereClause;
import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;

/**
 * A table's {@code --where}, as tests of its folders, ranges for its files and conditions on its
 * rows.
 */
final class TableConditions {
  private final Table table;
  private final String name;
  private final ValueFormat valueFormat;
  private final List<WhereClause> clauses;

  TableConditions(Table table, String name, ValueFormat valueFormat) {
    this.table = table;
    this.name = name;
    this.valueFormat = valueFormat;
    clauses = table.where().stream().map(WhereClause::parse).toList();
  }

  /** Whether the rows of a {@code k=v} folder can meet the conditions on its column. */
  boolean mayHold(String column, Optional<String> value) {
    List<WhereClause> own =
        clauses.stream().filter(clause -> clause.column().equals(column)).toList();
    if (own.isEmpty()) {
      return true;
    }
    Optional<Schema> declared = PartitionFolders.declaredType(table, column);
    Column field = Column.of(column, Types.nullable(declared.orElse(Types.STRING)));
    Schema record = Records.of("avrojoin.Folder", List.of(field));
    RowBatcher batcher = new RowBatcher(record, 1);
    batcher.add(
        ByteSlice.of(
            value
                .map(text -> PartitionFolders.encode(field, text))
                .orElse(Types.encodedNull(field.type()))));
    Batch row = batcher.take();
    return own.stream()
        .allMatch(
            clause ->
                clause
                        .bind(List.of(field), new Node.Field(0, 0, declared.isEmpty(), valueFormat))
                        .filter(List.of(field))
                        .select(row)
                        .size()
                    > 0);
  }

  List<ColumnRange> ranges(Schema record, Set<String> inferred) {
    List<Column> columns = Column.of(record);
    try {
      return bind(columns, Set.of(), inferred).stream()
          .flatMap(condition -> Predicates.of(condition, columns).stream())
          .toList();
    } catch (Problem refusedOnceTheTableIsOpen) {
      return List.of();
    }
  }

  List<Expression> bind(List<Column> columns, Set<String> untyped, Set<String> inferred) {
    List<String> names = Column.names(columns);
    List<Expression> conditions = new ArrayList<>();
    for (WhereClause clause : clauses) {
      int position = Names.find(clause.column(), names);
      if (position < 0) {
        Message advice =
            clause.column().matches("(?is).*[(*+|].*|not .*")
                ? Message.of(" An expression goes in --filter.")
                : valueFormat.side().isEmpty()
                    ? Message.NONE
                    : Message.of(" To filter one table alone, use --left-where or --right-where.");
        throw Problem.invalid(
                Message.of("{}{}", Names.missing(clause.column(), names, name), advice))
            .within("where");
      }
      // A type that nobody asked for is there for the output, and must not change which rows are
      // kept.
      boolean isText =
          untyped.contains(names.get(position))
              || (!table.inferTypes() && inferred.contains(names.get(position)));
      conditions.add(clause.bind(columns, new Node.Field(0, position, isText, valueFormat)));
    }
    return conditions;
  }
}
