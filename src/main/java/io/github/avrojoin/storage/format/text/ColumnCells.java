package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.batch.Dictionary;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ColumnPrinter;
import io.github.avrojoin.storage.format.TextStyle;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Turns the vectors of one column into the cells of delimited text. For one thread. */
final class ColumnCells {
  /** The cells of a larger dictionary would take too much memory, and fall out of the cache. */
  private static final int MOST_ENTRIES = 1 << 16;

  private final ColumnPrinter values;
  private final CellPrinter cells;

  /** Whether its values are numbers or times that never need quotes, and its nulls are empty. */
  private final boolean isBare;

  /** Whether printing cannot fail, so that entries which no row has may be printed. */
  private final boolean printsEntries;

  private final Flat text = new Flat();
  private final Flat printed = new Flat();
  private @Nullable Flat entries;
  private @Nullable Flat printedEntries;
  private long rowsOfEntries;

  ColumnCells(Schema type, TextStyle style, CellPrinter cells) {
    this.cells = cells;
    values = new ColumnPrinter(type, style.decimalComma());
    Kind kind = Kind.of(Types.valueType(type));
    boolean simple = isSimple(kind);
    isBare =
        simple
            && style.nullText().isEmpty()
            && !style.spreadsheetSafe()
            && (style.decimalComma() ? ";|\t" : ",;|\t")
                .contains(style.delimiter().substring(0, 1));
    printsEntries = cannotFail(type);
  }

  private static boolean isSimple(Kind kind) {
    return switch (kind) {
      case BOOLEAN, INT, LONG, FLOAT, DOUBLE, DECIMAL, DATE, TIME, TIMESTAMP, LOCAL_TIMESTAMP ->
          true;
      default -> false;
    };
  }

  /** Whether every value of a type can be printed. */
  static boolean cannotFail(Schema type) {
    Kind kind = Kind.of(Types.valueType(type));
    return isSimple(kind) || kind == Kind.STRING;
  }

  /** The cells, valid until the next call. */
  Flat print(Vector column) {
    if (printsEntries && column.decoded() instanceof Dictionary dictionary) {
      Flat known = cellsOfEntries(dictionary);
      if (known != null) {
        return printed.gather(known, dictionary.codes(), dictionary.size());
      }
    }
    return print(column.flat(), text, printed);
  }

  private Flat print(Flat column, Flat roomForText, Flat roomForCells) {
    Flat plain = values.print(column, roomForText);
    return isBare ? plain : cells.print(plain, roomForCells);
  }

  /** Null until as many rows have come as there are entries, so that printing them all pays. */
  private @Nullable Flat cellsOfEntries(Dictionary dictionary) {
    Flat current = dictionary.entries();
    if (!current.equals(entries)) {
      entries = current;
      printedEntries = null;
      rowsOfEntries = 0;
    }
    rowsOfEntries += dictionary.size();
    if (printedEntries == null && current.size() <= Math.min(rowsOfEntries, MOST_ENTRIES)) {
      printedEntries = print(current, new Flat(), new Flat());
    }
    return printedEntries;
  }
}
