package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import java.util.HashSet;
import java.util.Set;
import org.apache.avro.Schema;

/** Gives the columns that a table gains the types that every reader of Delta and Iceberg knows. */
final class NewColumns {
  private static final int MOST_DIGITS = 38;

  private NewColumns() {}

  /**
   * What a value of this type is stored as. Each may be null, as in the tables that Spark makes.
   */
  static Kind kindOf(Schema value) {
    Kind kind = Kind.of(value);
    return switch (kind) {
      case FIXED -> Kind.BYTES;
      // Delta has no time of day and no UUID, and Spark does not read all of Iceberg's.
      case NULL, ENUM, UUID_TEXT, UUID_FIXED, BIG_DECIMAL, TIME, DURATION -> Kind.STRING;
      default -> kind;
    };
  }

  static void check(Column column) {
    check(column.name(), column.type(), new HashSet<>());
  }

  private static void check(String path, Schema type, Set<String> enclosing) {
    Schema value = Types.valueType(type);
    Kind kind = Kind.of(value);
    if (kind == Kind.UNION
        || (kind == Kind.DECIMAL && Types.precision(value) > MOST_DIGITS)
        || (kind == Kind.RECORD
            && (value.getFields().isEmpty() || !enclosing.add(value.getFullName())))) {
      throw Problem.invalid(
          "it has no type for "
              + Display.quote(path)
              + ", which is "
              + (kind == Kind.RECORD ? "an empty or recursive record" : Types.describe(value))
              + ". Cast that column, or leave it out");
    }
    if (kind == Kind.RECORD) {
      Column.of(value).forEach(field -> check(path + "." + field.name(), field.type(), enclosing));
      enclosing.remove(value.getFullName());
    } else {
      Types.parts(value).forEach(part -> check(path, part, enclosing));
    }
  }
}
