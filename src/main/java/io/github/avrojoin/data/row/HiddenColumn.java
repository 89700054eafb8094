package io.github.avrojoin.data.row;

import java.util.HashSet;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A last column that an upsert adds to a table, to learn how each row was stored. No output shows
 * it.
 */
public enum HiddenColumn {
  /** The row as it stands in a file of text. */
  TEXT,
  /** The {@link AbsentFields} of the row. */
  ABSENT;

  private static final String PROPERTY = "avrojoin.hidden";

  /** The column, under a name that none of these has. It is null until a scan fills it. */
  public Column beside(List<Column> columns) {
    Column column =
        Column.of(
            Names.claim("_stored", new HashSet<>(Column.names(columns))),
            Types.nullable(Types.named("bytes")));
    column.field().addProp(PROPERTY, name());
    return column;
  }

  /** Whether a record's last field is this column. */
  public boolean ends(Schema record) {
    List<Schema.Field> fields = record.getFields();
    return !fields.isEmpty() && name().equals(fields.get(fields.size() - 1).getProp(PROPERTY));
  }

  /** The record without this column. */
  public Schema cutFrom(Schema record) {
    return ends(record)
        ? Records.like(record, Column.of(record).subList(0, record.getFields().size() - 1))
        : record;
  }

  /** The one that a record ends in, if any. */
  public static @Nullable HiddenColumn of(Schema record) {
    return TEXT.ends(record) ? TEXT : ABSENT.ends(record) ? ABSENT : null;
  }
}
