package io.github.avrojoin.plan;

import io.github.avrojoin.display.Display;
import io.github.avrojoin.key.KeyColumn;
import io.github.avrojoin.key.KeyDomain;
import io.github.avrojoin.key.KeyNormalization;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.row.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A key's column on one side, found by its typed name.
 *
 * @param path its position, then those within nested records
 * @param top the column that is it, or holds it
 */
record KeyRef(String typed, String owner, List<Integer> path, ResolvedColumn top, Schema type) {
  static KeyRef resolve(String typed, List<ResolvedColumn> columns, String owner) {
    int whole = ResolvedColumn.find(typed, columns);
    if (whole >= 0) {
      return new KeyRef(
          typed, owner, List.of(whole), columns.get(whole), columns.get(whole).column().type());
    }
    for (int dot = typed.lastIndexOf('.'); dot > 0; dot = typed.lastIndexOf('.', dot - 1)) {
      int top = ResolvedColumn.find(typed.substring(0, dot), columns);
      if (top >= 0) {
        List<Integer> path = new ArrayList<>(List.of(top));
        Column column = columns.get(top).column();
        for (String part : typed.substring(dot + 1).split("\\.", -1)) {
          Schema record = Types.valueType(column.type());
          if (record.getType() != Schema.Type.RECORD) {
            throw Problem.invalid(
                Display.quote(typed)
                    + " leads into "
                    + Display.quote(column.name())
                    + " of "
                    + owner
                    + ", which is "
                    + Types.describe(record)
                    + ", not a record.");
          }
          List<Column> fields = Column.of(record);
          path.add(
              Names.require(
                  part, Column.names(fields), "The record " + column.name() + " of " + owner));
          column = fields.get(path.get(path.size() - 1));
        }
        return new KeyRef(typed, owner, List.copyOf(path), columns.get(top), column.type());
      }
    }
    throw Problem.invalid(Names.missing(typed, ResolvedColumn.names(columns), owner));
  }

  KeyDomain domain() {
    return KeyDomain.of(type)
        .orElseThrow(
            () ->
                Problem.invalid(
                    this
                        + " cannot be a key. A key is a single value, such as a number, text or"
                        + " date; a dotted path reaches into a record."));
  }

  boolean untyped() {
    return top.untyped();
  }

  KeyColumn column(KeyNormalization normalization, @Nullable Schema readAs) {
    return new KeyColumn(path, normalization, readAs, top.valueFormat());
  }

  @Override
  public String toString() {
    return Display.quote(typed) + " of " + owner + " (" + Types.describe(type) + ")";
  }
}
