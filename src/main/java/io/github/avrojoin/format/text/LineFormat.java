package io.github.avrojoin.format.text;

import io.github.avrojoin.format.CombinedFile;
import io.github.avrojoin.format.RowWriter;
import io.github.avrojoin.format.WritableFormat;
import io.github.avrojoin.format.WriteSpec;
import io.github.avrojoin.fs.WorkFile;
import io.github.avrojoin.row.SpecificRows;
import io.github.avrojoin.spec.Lines;
import io.github.avrojoin.value.JsonPrinter;
import io.github.avrojoin.value.Printer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;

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
  public RowWriter writer(OutputStream out, WriteSpec spec) throws IOException {
    out.write(preamble(spec));
    Lines<?> own = spec.lines();
    Printer printer =
        own != null
            ? printerOf(own, spec.schema())
            : delimiter.isPresent()
                ? new DelimitedPrinter(spec.schema(), spec.style())
                : new JsonPrinter(spec.schema());
    return new LineWriter(
        spec.gzip() ? new GZIPOutputStream(out, 1 << 16) : out, printer, spec.style().lineEnd());
  }

  @Override
  public void combine(List<WorkFile> parts, WriteSpec spec, CombinedFile target)
      throws IOException {
    target.concatenate(parts, preamble(spec));
  }

  /** The header. Compressed, it is a gzip member of its own, so that it can be left out. */
  private byte[] preamble(WriteSpec spec) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = spec.gzip() ? new GZIPOutputStream(bytes) : bytes) {
      if (spec.lines() == null && delimiter.isPresent()) {
        out.write(new DelimitedPrinter(spec.schema(), spec.style()).preamble());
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
}
