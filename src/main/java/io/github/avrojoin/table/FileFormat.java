package io.github.avrojoin.table;

import io.github.avrojoin.format.RowWriter;
import io.github.avrojoin.format.avro.AvroWriter;
import io.github.avrojoin.format.avro.Bucket;
import io.github.avrojoin.format.text.DelimitedPrinter;
import io.github.avrojoin.format.text.LineWriter;
import io.github.avrojoin.format.text.TextStyle;
import io.github.avrojoin.row.Generated;
import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.spec.Format;
import io.github.avrojoin.spec.Lines;
import io.github.avrojoin.value.JsonPrinter;
import io.github.avrojoin.value.Printer;
import io.github.avrojoin.words.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * How the files of one output are written. Every file starts with the same preamble, so that parts
 * can be joined into one file by leaving it out of all but the first.
 *
 * @param lines the user's own text format, if any
 */
public record FileFormat(
    Schema schema,
    Format format,
    Codec codec,
    TextStyle style,
    boolean gzip,
    @Nullable Lines<?> lines,
    UUID sync)
    implements Serializable {
  /** Avro for the files that one job hands to the next. */
  public static FileFormat internal(Schema schema) {
    return new FileFormat(
        schema,
        Format.AVRO,
        Codec.SNAPPY,
        new TextStyle(",", "", true, false, false, false),
        false,
        null,
        newSync());
  }

  /**
   * A marker only has to be unlikely in the data. A secure random source would be slow to start.
   */
  public static UUID newSync() {
    return new UUID(ThreadLocalRandom.current().nextLong(), ThreadLocalRandom.current().nextLong());
  }

  public String extension() {
    return (lines == null ? "." + Words.of(format) : "") + (gzip ? ".gz" : "");
  }

  /** The whole of a file with no rows. */
  public byte[] preamble() throws IOException {
    ByteArrayOutputStream empty = new ByteArrayOutputStream();
    if (format == Format.AVRO) {
      open(empty, null).close();
    } else {
      try (OutputStream out = gzip ? new GZIPOutputStream(empty) : empty) {
        out.write(
            lines != null || format == Format.JSONL
                ? new byte[0]
                : new DelimitedPrinter(schema, style).preamble());
      }
    }
    return empty.toByteArray();
  }

  public RowWriter open(OutputStream out, @Nullable Bucket bucket) throws IOException {
    if (format == Format.AVRO) {
      return new AvroWriter(out, schema, codec, sync, bucket);
    }
    out.write(preamble());
    Printer printer =
        lines != null
            ? printerOf(lines)
            : format == Format.JSONL
                ? new JsonPrinter(schema)
                : new DelimitedPrinter(schema, style);
    return new LineWriter(gzip ? new GZIPOutputStream(out, 1 << 16) : out, printer);
  }

  private <T extends SpecificRecord> Printer printerOf(Lines<T> own) {
    Generated<T> rows = new Generated<>(own.type(), schema);
    return (in, out) -> {
      try {
        out.addText(own.function().apply(rows.decode(in)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }
}
