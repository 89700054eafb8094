package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.value.Printer;
import org.apache.avro.Schema;

/** Prints each row of a batch as a line. For one thread. */
@FunctionalInterface
interface LinePrinter {
  /**
   * The lines with their ends, one after another from the start of the vector's bytes. They are
   * valid until the next call.
   */
  Flat print(Batch rows);

  /** For a printer that needs a whole row at a time. */
  static LinePrinter ofRows(Schema record, Printer printer, String lineEnd) {
    RowEncoder encoder = new RowEncoder(record);
    byte[] end = lineEnd.getBytes(UTF_8);
    Flat lines = new Flat();
    ByteSlice in = new ByteSlice();
    return rows -> {
      Flat encoded = encoder.encode(rows);
      lines.reset(rows.size(), false);
      for (int row = 0; row < rows.size(); row++) {
        ByteBuilder out = lines.start(row);
        printer.print(encoded.get(row, in), out);
        out.add(end);
        lines.end(row);
      }
      return lines;
    };
  }
}
