package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.storage.format.TextEdit;
import org.apache.avro.Schema;

/**
 * Prints a row that ends in a {@link TextEdit} as it was stored, but for the values that have
 * changed.
 */
final class EditPrinter implements Printer {
  /** How one format puts new values into a stored row. */
  interface Editor {
    /** {@code printed} is the whole new row in the format's plain style. */
    String edit(TextEdit edit, String printed);

    default String insert(String printed) {
      return printed;
    }
  }

  private final Row row;
  private final int hidden;
  private final boolean namesAll;
  private final Printer plain;
  private final Editor editor;
  private final ByteBuilder printed = new ByteBuilder();
  private final ByteSlice value = new ByteSlice();

  /** {@code namesAll} says that a row must hold something for each column, even a null one. */
  EditPrinter(Schema record, Printer plain, Editor editor, boolean namesAll) {
    row = new Row(record);
    hidden = record.getFields().size() - 1;
    this.plain = plain;
    this.editor = editor;
    this.namesAll = namesAll;
  }

  static String headOf(Schema record) {
    return record.getFields().get(record.getFields().size() - 1).getProp(TextEdit.HEAD);
  }

  @Override
  public void print(ByteSlice in, ByteBuilder out) {
    row.takeFrom(in).from(hidden, value);
    TextEdit edit = value.takeInt() == 0 ? null : TextEdit.read(value.takeSized(new ByteSlice()));
    if (edit != null && edit.changed().isEmpty() && (edit.added() == 0 || !namesAll)) {
      edit.stored().copyTo(out);
      return;
    }
    printed.clear();
    plain.print(value.set(row.bytes()), printed);
    out.addText(
        edit == null ? editor.insert(printed.toString()) : editor.edit(edit, printed.toString()));
  }
}
