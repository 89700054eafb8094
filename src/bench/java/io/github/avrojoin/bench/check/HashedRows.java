package io.github.avrojoin.bench.check;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Reads an Avro or CSV file as rows of hashed cells. */
final class HashedRows {
  /** Takes each row of a file. */
  interface Visitor {
    /**
     * Visits one row.
     *
     * @param cellSum the sum of its cells' hashes, whatever the order of the columns
     * @param keys the hash of each key column asked for; the array is reused
     */
    void visit(long cellSum, long[] keys);
  }

  private final long[] names;
  private final int[] keyColumns;
  private final long[] cells;
  private final long[] keys;
  private final Visitor visitor;

  private HashedRows(List<String> columns, List<String> keyNames, Visitor visitor) {
    this.names = columns.stream().mapToLong(Hashes::of).toArray();
    this.keyColumns = keyNames.stream().mapToInt(columns::indexOf).toArray();
    this.cells = new long[names.length];
    this.keys = new long[keyColumns.length];
    this.visitor = visitor;
  }

  static void scan(Path file, List<String> keyNames, Visitor visitor) throws IOException {
    if (isAvro(file)) {
      scanAvro(file, keyNames, visitor);
    } else {
      scanCsv(file, keyNames, visitor);
    }
  }

  /** Counts Avro rows from their blocks' headers, without decoding them. */
  static long count(Path file) throws IOException {
    long rows = 0;
    try (DataFileReader<Object> blocks = openAvro(file)) {
      for (; blocks.hasNext(); blocks.nextBlock()) {
        rows += blocks.getBlockCount();
      }
    }
    return rows;
  }

  private static boolean isAvro(Path file) {
    return file.toString().endsWith(".avro");
  }

  private static DataFileReader<Object> openAvro(Path file) throws IOException {
    return new DataFileReader<>(file.toFile(), new GenericDatumReader<>());
  }

  private static void scanAvro(Path file, List<String> keyNames, Visitor visitor)
      throws IOException {
    try (DataFileReader<Object> blocks = openAvro(file)) {
      Schema schema = blocks.getSchema();
      var rows =
          new HashedRows(
              schema.getFields().stream().map(Schema.Field::name).toList(), keyNames, visitor);
      AvroValueHasher.Reader[] fields = new AvroValueHasher().fieldReaders(schema);
      while (blocks.hasNext()) {
        long count = blocks.getBlockCount();
        BinaryDecoder in = decoder(blocks.nextBlock());
        for (long row = 0; row < count; row++) {
          for (int i = 0; i < fields.length; i++) {
            rows.cells[i] = fields[i].hash(in);
          }
          rows.endRow();
        }
        if (!in.isEnd()) {
          throw new IOException("a block has bytes after its last row");
        }
      }
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // Avro's blocks are on the heap.
  private static BinaryDecoder decoder(ByteBuffer block) {
    return DecoderFactory.get()
        .binaryDecoder(
            block.array(), block.arrayOffset() + block.position(), block.remaining(), null);
  }

  private static void scanCsv(Path file, List<String> keyNames, Visitor visitor)
      throws IOException {
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(file)) {
      Iterator<CsvRecord> records = reader.iterator();
      if (!records.hasNext()) {
        return;
      }
      var rows = new HashedRows(records.next().getFields(), keyNames, visitor);
      while (records.hasNext()) {
        CsvRecord record = records.next();
        for (int i = 0; i < rows.cells.length; i++) {
          rows.cells[i] = Hashes.of(record.getField(i));
        }
        rows.endRow();
      }
    }
  }

  private void endRow() {
    long cellSum = 0;
    for (int i = 0; i < cells.length; i++) {
      cellSum += Hashes.named(names[i], cells[i]);
    }
    for (int i = 0; i < keys.length; i++) {
      keys[i] = cells[keyColumns[i]];
    }
    visitor.visit(cellSum, keys);
  }
}
