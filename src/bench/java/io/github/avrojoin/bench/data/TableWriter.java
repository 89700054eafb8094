package io.github.avrojoin.bench.data;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

/** Writes generated rows as a folder of part files. */
final class TableWriter {
  private static final Conversions.DecimalConversion DECIMALS = new Conversions.DecimalConversion();

  private TableWriter() {}

  private interface PartWriter {
    void write(Schema schema, Iterator<GenericRecord> rows, Path file) throws IOException;
  }

  static Input.Maker avro(RowSource source) {
    return folder -> writeParts(source, folder, ".avro", TableWriter::writeAvro);
  }

  /** Each part has its own header. The rows must be flat and have no nulls. */
  static Input.Maker csv(RowSource source) {
    return folder -> writeParts(source, folder, ".csv", TableWriter::writeCsv);
  }

  /** In a format that DuckDB writes, with its defaults. The rows must suit {@link #csv}. */
  static Input.Maker throughDuckDb(RowSource source, String format) {
    return folder ->
        writeParts(
            source,
            folder,
            "." + format,
            (schema, rows, file) -> {
              Path text = file.resolveSibling(file.getFileName() + ".csv");
              writeCsv(schema, rows, text);
              String columns =
                  schema.getFields().stream()
                      .map(
                          field ->
                              field.name() + ": " + DuckDb.literal(DuckDb.sqlType(field.schema())))
                      .collect(Collectors.joining(", "));
              DuckDb.run(
                  List.of(
                      "COPY (FROM read_csv(%s, header = true, columns = {%s})) TO %s (FORMAT %s)"
                          .formatted(DuckDb.literal(text), columns, DuckDb.literal(file), format)));
              Files.delete(text);
            });
  }

  private static void writeParts(RowSource source, Path folder, String extension, PartWriter writer)
      throws IOException {
    Files.createDirectories(folder);
    IntStream.range(0, RowSource.PARTS)
        .parallel()
        .forEach(
            part -> {
              Path file = folder.resolve("part-" + part + extension);
              try {
                writer.write(source.schema(), source.part().apply(part).iterator(), file);
              } catch (IOException e) {
                throw new UncheckedIOException("Cannot write " + file + ": " + e, e);
              }
            });
  }

  private static void writeAvro(Schema schema, Iterator<GenericRecord> rows, Path file)
      throws IOException {
    try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(schema))) {
      writer.setCodec(CodecFactory.snappyCodec()).create(schema, file.toFile());
      while (rows.hasNext()) {
        writer.append(rows.next());
      }
    }
  }

  private static void writeCsv(Schema schema, Iterator<GenericRecord> rows, Path file)
      throws IOException {
    List<Schema.Field> fields = schema.getFields();
    try (CsvWriter writer = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file)) {
      writer.writeRecord(fields.stream().map(Schema.Field::name).toList());
      while (rows.hasNext()) {
        GenericRecord row = rows.next();
        writer.writeRecord(
            fields.stream().map(field -> text(row.get(field.pos()), field.schema())).toList());
      }
    }
  }

  private static String text(Object value, Schema schema) {
    LogicalType type = schema.getLogicalType();
    if (type instanceof LogicalTypes.Decimal) {
      return DECIMALS.fromBytes((ByteBuffer) value, schema, type).toPlainString();
    }
    if (type instanceof LogicalTypes.Date) {
      return LocalDate.ofEpochDay((Integer) value).toString();
    }
    return value.toString();
  }
}
