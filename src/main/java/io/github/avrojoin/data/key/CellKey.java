package io.github.avrojoin.data.key;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.data.value.Printers;
import java.io.Serializable;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.apache.avro.Schema;

/**
 * Gives a cell bytes that are the same for the equal cells of another table's column.
 *
 * @param column the field, and the type that its text is read as
 * @param emptyIsNull whether the empty string counts as null
 */
public record CellKey(KeyColumn column, Mode mode, boolean emptyIsNull) implements Serializable {
  /** What is compared. */
  public enum Mode {
    /** The value, as a key. */
    VALUE,
    /** The value as it is printed. */
    TEXT,
    /** A nested value, where the other table's has the same type. */
    CONTENT,
    /** A nested value, whose fields pair by name. */
    NAMED_CONTENT
  }

  private static final int EMPTY_TEXT_BYTES = 3;

  public int field() {
    return column.path().get(0);
  }

  /** The same, for rows whose fields lie elsewhere. */
  public CellKey moved(IntUnaryOperator positions) {
    return new CellKey(column.at(positions.applyAsInt(field())), mode, emptyIsNull);
  }

  /** What gives those bytes for each value of the column, until its next call. For one thread. */
  public Function<Vector, Flat> bind(Schema record) {
    Schema type = record.getFields().get(field()).schema();
    PartEncoder encoder =
        switch (mode) {
          case VALUE -> PartEncoder.of(record, column, PartEncoder.ofText(column));
          case TEXT -> printing(type);
          case CONTENT -> ContentKey.of(type)::recode;
          case NAMED_CONTENT -> ContentKey.acrossTypes(type)::recode;
        };
    return new ColumnKeys(
            type,
            (in, out) -> {
              int start = out.length();
              encoder.encode(in, out);
              if (out.length() == start
                  || (emptyIsNull
                      && out.length() == start + EMPTY_TEXT_BYTES
                      && KeyBytes.isText(out.array(), start))) {
                out.setLength(start);
                out.add(KeyBytes.NULL);
              }
            })
        ::encode;
  }

  private PartEncoder printing(Schema type) {
    Printer printer = Printers.of(type);
    PartEncoder text = PartEncoder.ofText(column);
    ByteBuilder printed = new ByteBuilder();
    return (in, out) -> {
      printed.clear();
      printer.print(in, printed);
      text.encode(printed.slice(), out);
    };
  }
}
