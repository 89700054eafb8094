package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.batch.RowCodec;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.HiddenColumn;
import io.github.avrojoin.data.row.SpecificRows;
import io.github.avrojoin.data.value.JsonPrinter;
import io.github.avrojoin.data.value.Printer;
import io.github.avrojoin.spec.Lines;
import io.github.avrojoin.storage.format.BatchWriter;
import io.github.avrojoin.storage.format.CombinedFile;
import io.github.avrojoin.storage.format.WritableFormat;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.apache.commons.lang3.SerializationUtils;

/** Text that is written with a line for each row. */
public abstract class LineFormat implements WritableFormat {
  /** RFC 4180. */
  public static final class Csv extends LineFormat {
    public Csv() {
      super("csv", Optional.of(","));
    }
  }

  /** As CSV, with tabs. */
  public static final class Tsv extends LineFormat {
    public Tsv() {
      super("tsv", Optional.of("\t"));
    }
  }

  /** A JSON object on each line. */
  public static final class JsonLines extends LineFormat {
    public JsonLines() {
      super("jsonl", Optional.empty());
    }
  }

  private final String name;
  private final Optional<String> delimiter;

  private LineFormat(String name, Optional<String> delimiter) {
    this.name = name;
    this.delimiter = delimiter;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public boolean isText() {
    return true;
  }

  @Override
  public Optional<String> delimiter() {
    return delimiter;
  }

  @Override
  public BatchWriter writer(OutputStream out, WriteSpec spec) throws IOException {
    out.write(preamble(spec));
    Lines<?> own = spec.lines();
    LinePrinter printer =
        own != null
            ? LinePrinter.ofRows(
                spec.schema(),
                printerOf(SerializationUtils.clone(own), spec.schema()),
                spec.style().lineEnd())
            : printer(spec);
    return new LineWriter(spec.gzip() ? new GZIPOutputStream(out, 1 << 16) : out, printer);
  }

  @Override
  public void combine(WriteSpec spec, CombinedFile target) throws IOException {
    target.concatenate(preamble(spec));
  }

  /** The header. Compressed, it is a gzip member of its own, so that it can be left out. */
  private byte[] preamble(WriteSpec spec) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = spec.gzip() ? new GZIPOutputStream(bytes) : bytes) {
      if (HiddenColumn.TEXT.ends(spec.schema())) {
        out.write(storedHead(spec).getBytes(UTF_8));
      } else if (spec.lines() == null && delimiter.isPresent()) {
        out.write(DelimitedPrinter.preamble(spec.schema(), spec.style()));
      }
    }
    return bytes.toByteArray();
  }

  private static <T extends SpecificRecord> Printer printerOf(Lines<T> own, Schema schema) {
    SpecificRows<T> rows = new SpecificRows<>(own.type(), schema);
    return (in, out) -> {
      try {
        out.addText(own.function().apply(rows.decode(in)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  private LinePrinter printer(WriteSpec spec) {
    Schema shown = HiddenColumn.TEXT.cutFrom(spec.schema());
    LinePrinter plain =
        delimiter.isPresent()
            ? new DelimitedPrinter(shown, spec.style())
            : LinePrinter.ofRows(shown, new JsonPrinter(shown), spec.style().lineEnd());
    return !HiddenColumn.TEXT.ends(spec.schema())
        ? plain
        : new EditPrinter(
            spec.schema(),
            plain,
            delimiter.isPresent() ? cellEditor(spec) : new JsonEditor(),
            delimiter.isPresent(),
            spec.style().lineEnd());
  }

  private String storedHead(WriteSpec spec) {
    String head = EditPrinter.headOf(spec.schema());
    return delimiter.isEmpty()
        ? head
        : cellEditor(spec)
            .head(
                head,
                new String(
                        DelimitedPrinter.preamble(
                            HiddenColumn.TEXT.cutFrom(spec.schema()), spec.style()),
                        UTF_8)
                    .replace("\uFEFF", ""));
  }

  private static CellEditor cellEditor(WriteSpec spec) {
    return new CellEditor(
        Column.names(Column.of(HiddenColumn.TEXT.cutFrom(spec.schema()))),
        spec.style(),
        EditPrinter.headOf(spec.schema()));
  }

  @Override
  public Optional<RowCodec> writingAhead(
      WriteSpec spec, int first, List<Integer> fields, int width) {
    boolean printsCells =
        delimiter.isPresent() && spec.lines() == null && !HiddenColumn.TEXT.ends(spec.schema());
    return printsCells
            && spec.schema().getFields().subList(first, first + fields.size()).stream()
                .allMatch(field -> ColumnCells.cannotFail(field.schema()))
        ? Optional.of(new PrintedCells.Codec(spec.schema(), spec.style(), first, fields, width))
        : Optional.empty();
  }
}
