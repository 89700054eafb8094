package io.github.avrojoin.testing;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;

/** FastCSV, the oracle for delimited text. */
public final class Csv {
  private Csv() {}

  public static String print(List<List<String>> rows, char delimiter, boolean crlf)
      throws IOException {
    StringWriter text = new StringWriter();
    try (CsvWriter writer =
        CsvWriter.builder()
            .fieldSeparator(delimiter)
            .lineDelimiter(crlf ? LineDelimiter.CRLF : LineDelimiter.LF)
            .build(text)) {
      rows.forEach(writer::writeRecord);
    }
    return text.toString();
  }

  public static List<List<String>> parse(String text) throws IOException {
    try (CsvReader<CsvRecord> reader = CsvReader.builder().ofCsvRecord(text)) {
      return reader.stream().map(CsvRecord::getFields).toList();
    }
  }
}
