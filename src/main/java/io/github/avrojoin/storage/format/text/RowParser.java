package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.NullWords;
import io.github.avrojoin.data.value.Parser;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.ValueFormat;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Parses the row at which a {@link Tokenizer} stands, or says why it is bad. */
final class RowParser {
  private final TextLayout layout;
  private final Schema schema;
  private final Tokenizer tokens;
  private final NullCells nulls;
  private final List<TextField> fields;
  private final Parser[] parsers;
  private final byte[][] encodedNulls;
  private final boolean escaped;
  private final ByteSlice cell = new ByteSlice();

  RowParser(TextLayout layout, Schema schema, List<TextField> fields, Tokenizer tokens) {
    this.layout = layout;
    this.schema = schema;
    this.fields = fields;
    this.tokens = tokens;
    nulls = new NullCells(layout);
    parsers =
        fields.stream()
            .map(field -> Parsers.of(field.type(), layout.valueFormat()))
            .toArray(Parser[]::new);
    encodedNulls =
        fields.stream()
            .map(field -> field.nullable() ? Types.encodedNull(field.type()) : new byte[0])
            .toArray(byte[][]::new);
    escaped = !layout.dialect().escape().isEmpty();
  }

  /** Appends the row in Avro's encoding, or says why that cannot be. */
  @Nullable Message parse(ByteBuilder out) {
    if (tokens.flaw() != Tokenizer.Flaw.NONE || !tokens.hasWidth(layout.width())) {
      return wrongShape();
    }
    for (int i = 0; i < parsers.length; i++) {
      TextField field = fields.get(i);
      int index = field.cell();
      // \N is null and \\N is text, so nulls are found before the escapes are taken out.
      boolean isNull =
          nulls.isNull(
              escaped ? tokens.escapedCell(index, cell) : tokens.cell(index, cell),
              tokens.isQuoted(index),
              field.mayBeEmpty() && !nulls.marksRowOfNulls(tokens, index));
      if (escaped && !isNull) {
        tokens.cell(index, cell);
      }
      if (isNull && field.nullable()) {
        out.add(encodedNulls[i]);
        continue;
      }
      if ((isNull || (cell.isEmpty() && !field.mayBeEmpty()))
          && !(field.isString() && cell.isEmpty())) {
        return badValue(
            i,
            field.nullable()
                ? Message.of(
                    "is empty; if that means null, add {} with ''",
                    layout.valueFormat().option("null"))
                : Message.of("is null, but the column's type allows none"));
      }
      try {
        parsers[i].parse(cell, out);
      } catch (BadValueException e) {
        return badValue(
            i,
            Message.of(
                "{}{}",
                e.predicate(),
                NullWords.contains(cell.toString())
                    ? Message.of(
                        "; if it means null, say so with {}", layout.valueFormat().option("null"))
                    : ""));
      }
    }
    return null;
  }

  private Message badValue(int field, Message predicate) {
    Column column = Column.of(schema.getFields().get(field));
    return Message.of(
        "column {} ({}): {} {}.",
        Display.quote(column.name()),
        Types.describe(column.type()),
        Display.quote(cell.toString()),
        predicate);
  }

  private Message wrongShape() {
    ValueFormat valueFormat = layout.valueFormat();
    String shown = Display.quote(tokens.text().toString());
    if (tokens.flaw() != Tokenizer.Flaw.NONE) {
      return Message.of(
          "text follows a closing quote in {}. Double the quotes within a cell, or use {} with"
              + " none.",
          shown,
          valueFormat.option("quote"));
    }
    return Message.of(
        "the row has {} instead of {}: {}. If the file is sound, see --delimiter, --quote and"
            + " --skip.",
        Display.count(tokens.cells(), "cell"),
        layout.width(),
        shown);
  }
}
