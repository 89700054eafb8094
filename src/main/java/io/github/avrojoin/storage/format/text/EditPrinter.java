package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.TextEdit;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Prints rows that end in a {@link TextEdit} as they were stored, but for the values that have
 * changed.
 */
final class EditPrinter implements LinePrinter {
  /** How one format puts new values into a stored row. */
  interface Editor {
    /** {@code printed} is the whole new row in the format's plain style. */
    String edit(TextEdit edit, String printed);

    default String insert(String printed) {
      return printed;
    }
  }

  private final int hidden;
  private final boolean namesAll;
  private final LinePrinter plain;
  private final Editor editor;
  private final byte[] lineEnd;
  private final Selection changed = new Selection();
  private final Batch changedRows;
  private final Flat lines = new Flat();
  private final ByteSlice value = new ByteSlice();

  /** {@code namesAll} says that a row must hold something for each column, even a null one. */
  EditPrinter(Schema record, LinePrinter plain, Editor editor, boolean namesAll, String lineEnd) {
    hidden = record.getFields().size() - 1;
    this.plain = plain;
    this.editor = editor;
    this.namesAll = namesAll;
    this.lineEnd = lineEnd.getBytes(UTF_8);
    changedRows = new Batch(hidden + 1);
  }

  static String headOf(Schema record) {
    return record.getFields().get(record.getFields().size() - 1).getProp(TextEdit.HEAD);
  }

  @Override
  public Flat print(Batch rows) {
    Flat encoded = rows.column(hidden).flat();
    @Nullable TextEdit[] edits = new TextEdit[rows.size()];
    changed.reset(rows.size());
    for (int row = 0; row < rows.size(); row++) {
      TextEdit edit = encoded.nulls[row] ? null : TextEdit.read(encoded.get(row, new ByteSlice()));
      edits[row] = edit;
      if (!isKept(edit)) {
        changed.add(row);
      }
    }
    Flat printed = plain.print(changedRows.select(rows, changed));
    lines.reset(rows.size(), false);
    for (int row = 0, next = 0; row < rows.size(); row++) {
      ByteBuilder out = lines.start(row);
      TextEdit edit = edits[row];
      if (edit != null && isKept(edit)) {
        edit.stored().copyTo(out);
      } else {
        printed.get(next++, value).to -= lineEnd.length;
        out.addText(
            edit == null ? editor.insert(value.toString()) : editor.edit(edit, value.toString()));
      }
      out.add(lineEnd);
      lines.end(row);
    }
    return lines;
  }

  private boolean isKept(@Nullable TextEdit edit) {
    return edit != null && edit.changed().isEmpty() && (edit.added() == 0 || !namesAll);
  }
}
