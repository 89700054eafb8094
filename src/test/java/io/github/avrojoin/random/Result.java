package io.github.avrojoin.random;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.github.avrojoin.testing.AvroFiles;
import io.github.avrojoin.testing.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;

/** Rows as plain Java values, with the names of their columns and DuckDB's names for the types. */
record Result(List<String> names, List<String> types, List<List<Object>> rows) {
  /** The text of a null, where an output is asked to tell it from the empty string. */
  static final String NULL = "NULL";

  static Result query(DuckDb duckDb, String sql) throws SQLException {
    Result result = new Result(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    try (Statement statement = duckDb.statement();
        ResultSet rows = statement.executeQuery(sql)) {
      for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
        result.names.add(rows.getMetaData().getColumnName(i));
        result.types.add(rows.getMetaData().getColumnTypeName(i));
      }
      while (rows.next()) {
        List<Object> row = new ArrayList<>();
        for (int i = 1; i <= result.types.size(); i++) {
          row.add(
              result.types.get(i - 1).equals("TIMESTAMP")
                  ? rows.getObject(i, LocalDateTime.class)
                  : Cells.ofJdbc(rows.getObject(i)));
        }
        result.rows.add(row);
      }
    }
    return result;
  }

  /** Reads an output that should have these columns, with another program's reader, in order. */
  Result readAlike(Path output, Format format, String nullText, DuckDb duckDb)
      throws IOException, SQLException, XMLStreamException {
    Result all = new Result(names, types, new ArrayList<>());
    List<Path> files;
    try (Stream<Path> found = Files.walk(output)) {
      files =
          found
              .filter(file -> file.toString().endsWith("." + format.extension()))
              .sorted()
              .toList();
    }
    for (Path file : files) {
      switch (format) {
        case CSV, TSV -> {
          try (CsvReader<CsvRecord> reader =
              CsvReader.builder()
                  .fieldSeparator(format.delimiter())
                  .skipEmptyLines(false)
                  .ofCsvRecord(file)) {
            all.addTexts(reader.stream().map(CsvRecord::getFields).toList(), nullText);
          }
        }
        case XLSX -> all.addTexts(Workbooks.read(file, types), nullText);
        case JSONL ->
            Files.readAllLines(file).forEach(line -> all.addJson((Map<?, ?>) Cells.json(line)));
        case AVRO -> {
          assertThat(AvroFiles.schemaOf(file).getFields().stream().map(Schema.Field::name))
              .containsExactlyElementsOf(names);
          for (GenericRecord row : AvroFiles.read(file)) {
            all.rows.add(
                new ArrayList<>(((Map<?, ?>) Cells.ofAvro(row.getSchema(), row)).values()));
          }
        }
        case PARQUET -> {
          Result part = query(duckDb, "from '" + file + "'");
          assertThat(part.names).isEqualTo(names);
          all.rows.addAll(part.rows);
        }
        case ORC -> throw new IllegalArgumentException("ORC is not written");
      }
    }
    return all;
  }

  private void addTexts(List<List<String>> lines, String nullText) {
    assertThat(lines.get(0)).isEqualTo(names);
    for (List<String> line : lines.subList(1, lines.size())) {
      assertThat(line).hasSameSizeAs(names);
      rows.add(
          IntStream.range(0, line.size())
              .mapToObj(
                  i -> line.get(i).equals(nullText) ? null : Cells.parse(types.get(i), line.get(i)))
              .toList());
    }
  }

  private void addJson(Map<?, ?> object) {
    assertThat(List.copyOf(object.keySet())).isEqualTo(names);
    List<Object> row = new ArrayList<>(object.values());
    for (int i = 0; i < row.size(); i++) {
      if (row.get(i) instanceof String text
          && List.of("DATE", "TIMESTAMP").contains(types.get(i))) {
        row.set(i, Cells.parse(types.get(i), text));
      }
    }
    rows.add(row);
  }

  Result map(UnaryOperator<List<Object>> change) {
    return new Result(names, types, rows.stream().map(change).toList());
  }

  /**
   * Each row in the spelling that is compared. A mean is rounded, since each program divides in its
   * own way.
   */
  List<String> lines() {
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(
                        i ->
                            names.get(i).startsWith("mean") && row.get(i) instanceof Number mean
                                ? String.valueOf(mean.floatValue())
                                : Cells.canonical(row.get(i)))
                    .collect(joining(" | ")))
        .toList();
  }
}
