package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.NullWords;
import io.github.avrojoin.data.value.Parser;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.CellRuns;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.RenderedText;
import io.github.avrojoin.storage.format.RowFault;
import io.github.avrojoin.storage.format.RowReader;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Parses the rows of a slice of text straight into Avro's encoding. */
final class TextReader implements RowReader {
  /** How one cell becomes one field. Strings, which most columns are, have no parser. */
  private static final class Field {
    final int cell;

    /** Another than the first if it is one of the {@link CellRuns}. */
    final int lastCell;

    final byte @Nullable [] encodedNull;
    final int branch;
    final boolean mayBeEmpty;
    final @Nullable Parser parser;

    Field(int cell, Column column, ValueFormat valueFormat) {
      this.cell = cell;
      lastCell = cell + CellRuns.names(column).size() - 1;
      Schema type = column.type();
      encodedNull = type.isNullable() ? Types.encodedNull(type) : null;
      Schema value = Types.valueType(type);
      mayBeEmpty =
          Types.branches(type).stream()
              .map(Kind::of)
              .anyMatch(kind -> kind == Kind.STRING || kind == Kind.BYTES);
      branch = type.isUnion() ? type.getTypes().indexOf(value) : -1;
      parser =
          Kind.of(value) == Kind.STRING ? null : Parsers.of(branch < 0 ? type : value, valueFormat);
    }
  }

  private final Slice slice;
  private final TextLayout layout;
  private final FSDataInputStream stored;
  private final InputStream text;
  private final RejectSink rejects;
  private final TextFaults faults;
  private final Tokenizer tokens;
  private final Field[] fields;
  private final NullCells nulls;
  private final Schema schema;
  private final Row row;
  private final ByteBuilder encoded = new ByteBuilder();
  private final ByteSlice cell = new ByteSlice();
  private final long start;
  private final long end;
  private final long linesAbove;
  private final boolean escaped;
  private final RowInspector inspector;
  private final CellPrinter cellPrinter;
  private final ByteBuilder run = new ByteBuilder();
  private boolean reachedEnd;

  TextReader(
      Slice slice,
      TextLayout layout,
      ScanRequest request,
      FSDataInputStream stored,
      RejectSink rejects)
      throws IOException {
    this.slice = slice;
    this.layout = layout;
    this.stored = stored;
    this.rejects = rejects;
    faults = new TextFaults(slice.file().name(), layout.storage(), layout.valueFormat());
    start = slice.isFirst() ? layout.dataStart() : RowStart.guess(stored, slice.from(), layout);
    end = layout.splittable() ? slice.to() : Long.MAX_VALUE;
    text =
        layout.storage().decode(layout.storage().unpacking().open(stored, slice.file().length()));
    if (layout.splittable()) {
      stored.seek(start);
    } else {
      text.skipNBytes(start);
    }
    tokens =
        new Tokenizer(
            FooterTrimmer.trim(text, layout.footerLines(), layout.dialect()),
            start,
            layout.dialect());
    linesAbove = slice.isFirst() ? layout.linesAbove() : 0;
    escaped = !layout.dialect().escape().isEmpty();
    inspector = new RowInspector(layout, tokens, this::fault);
    cellPrinter = new CellPrinter(layout.dialect().separator(), "", false);
    Set<Integer> wanted = new HashSet<>(request.columns());
    List<Integer> kept = new ArrayList<>();
    List<Field> parsed = new ArrayList<>();
    for (Schema.Field column : layout.schema().getFields()) {
      Field field =
          new Field(layout.cells().get(column.pos()), Column.of(column), layout.valueFormat());
      // A cell that can be bad is always parsed, so that a row is bad whatever is selected.
      if (wanted.contains(column.pos()) || field.parser != null || field.encodedNull == null) {
        kept.add(column.pos());
        parsed.add(field);
      }
    }
    schema = Records.project(layout.schema(), kept);
    row = new Row(schema);
    fields = parsed.toArray(Field[]::new);
    nulls = new NullCells(layout, tokens);
  }

  @Override
  public @Nullable Row next() throws IOException {
    while (tokens.nextOffset() < end && advance()) {
      if (!TextFaults.isPlain(tokens)) {
        faults.check(tokens, layout.dialect(), line());
      }
      if (tokens.isBlank() || inspector.passesOver()) {
        continue;
      }
      if (text instanceof RenderedText rendered && rejects(rendered)) {
        continue;
      }
      Message fault =
          tokens.flaw() == Tokenizer.Flaw.NONE && tokens.hasWidth(layout.width())
              ? encode()
              : wrongShape();
      if (fault == null) {
        inspector.check();
        return row.wrapWritten(encoded);
      }
      rejects.reject(fault(Message.of("{}{}", fault, inspector.advice())), tokens.text());
    }
    return null;
  }

  private RowFault fault(Message reason) {
    return new RowFault(slice.file().name(), tokens.rowOffset(), line(), reason);
  }

  private boolean advance() throws IOException {
    try {
      reachedEnd = !tokens.next();
      return !reachedEnd;
    } catch (IOException e) {
      throw faults.explain(e, tokens.rowOffset());
    }
  }

  /** Encodes the row, or says why it cannot be. */
  private @Nullable Message encode() {
    int[] starts = row.starts();
    encoded.clear();
    for (int i = 0; i < fields.length; i++) {
      Field field = fields[i];
      starts[i] = encoded.length();
      if (field.lastCell > field.cell) {
        encoded.addLong(field.branch);
        printed(field).copySizedTo(encoded);
        continue;
      }
      // \N is null and \\N is text, so nulls are found before the escapes are taken out.
      boolean isNull =
          nulls.isNull(
              field.cell,
              escaped ? tokens.escapedCell(field.cell, cell) : tokens.cell(field.cell, cell),
              field.mayBeEmpty);
      if (escaped && !isNull) {
        tokens.cell(field.cell, cell);
      }
      if (isNull || (cell.isEmpty() && !field.mayBeEmpty)) {
        if (field.encodedNull != null && isNull) {
          encoded.add(field.encodedNull);
          continue;
        }
        if (field.parser != null || !cell.isEmpty()) {
          return badValue(
              i,
              field.encodedNull == null
                  ? Message.of("is null, but the column's type allows none")
                  : Message.of(
                      "is empty; if that means null, add {} with ''",
                      layout.valueFormat().option("null")));
        }
      }
      if (field.branch >= 0) {
        encoded.addLong(field.branch);
      }
      if (field.parser == null) {
        cell.copySizedTo(encoded);
        continue;
      }
      try {
        field.parser.parse(cell, encoded);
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

  /** A run of cells, with quotes only where they are needed. */
  private ByteSlice printed(Field field) {
    if (tokens.plainCells(field.cell, field.lastCell, cell)
        && cell.array[cell.from] != CellPrinter.BYTE_ORDER_MARK[0]) {
      return cell;
    }
    run.clear();
    for (int i = field.cell; i <= field.lastCell; i++) {
      if (!nulls.isNull(i, tokens.cell(i, cell), true)) {
        cellPrinter.add(cell, run);
      }
      run.add(layout.dialect().separator().charAt(0));
    }
    return cell.set(run.array(), 0, run.length() - 1);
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

  private long line() {
    return slice.isFirst() ? linesAbove + tokens.linesBefore() + 1 : 0;
  }

  @Override
  public boolean reachedEnd() {
    return reachedEnd;
  }

  @Override
  public long repeatedHeaders() {
    return inspector.repeatedHeaders();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long start() {
    return start;
  }

  @Override
  public long position() {
    return tokens.nextOffset();
  }

  @Override
  public long consumed() throws IOException {
    return layout.splittable() ? position() - start : stored.getPos();
  }

  @Override
  public void close() throws IOException {
    try (stored) {
      text.close();
    }
  }

  @Override
  public ByteSlice text() {
    return tokens.text();
  }

  /** Rejects the row if what it was rendered from is bad. */
  private boolean rejects(RenderedText rendered) throws IOException {
    Message fault;
    try {
      fault = rendered.faultAt(tokens.rowOffset());
    } catch (IOException e) {
      throw faults.explain(e, tokens.rowOffset());
    }
    if (fault != null) {
      rejects.reject(fault(fault), tokens.text());
    }
    return fault != null;
  }
}
