package io.github.avrojoin.storage.format.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.data.batch.EncodedRows;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.storage.format.TextStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The printer reads past the end of a cell, so what lies there must never show in the line. */
final class DelimitedPrinterTest {
  private static final Schema RECORD =
      SchemaBuilder.record("Cells")
          .fields()
          .requiredString("a")
          .optionalString("b")
          .requiredLong("c")
          .nullableString("d", "")
          .endRecord();
  private static final List<String> RARE = List.of(",", "\"", "\n", "\r", "|", "é", "§", "-", "#");

  private final Random random = new Random(7);

  @ParameterizedTest
  @CsvSource({"',', ''", "|, aa", "§, ''"})
  void quotesExactlyTheCellsThatNeedIt(String delimiter, String nullText) {
    var printer =
        new DelimitedPrinter(RECORD, new TextStyle(delimiter, nullText, true, false, false, false));
    for (int round = 0; round < 5000; round++) {
      List<String> cells = new ArrayList<>();
      ByteBuilder row = new ByteBuilder();
      cells.add(addString(row));
      cells.add(addNullable(row, 1));
      row.addLong(round);
      cells.add(String.valueOf(round));
      cells.add(addNullable(row, 0));
      Flat rows = new Flat().reset(1, false);
      rows.setBytes(0, row.slice());
      Arrays.fill(rows.bytes, row.length(), rows.bytes.length, (byte) '"');
      ByteSlice line = printer.print(new EncodedRows(RECORD).of(rows)).get(0, new ByteSlice());
      assertThat(line.toString())
          .isEqualTo(
              cells.stream()
                  .map(cell -> spelled(cell, delimiter, nullText))
                  .collect(joining(delimiter, "", "\n")));
    }
  }

  private String addNullable(ByteBuilder row, int stringBranch) {
    boolean isNull = random.nextInt(5) == 0;
    row.addLong(isNull ? 1 - stringBranch : stringBranch);
    return isNull ? null : addString(row);
  }

  private String addString(ByteBuilder row) {
    String text =
        Stream.generate(() -> random.nextInt(30) == 0 ? RARE.get(random.nextInt(RARE.size())) : "a")
            .limit(random.nextInt(random.nextBoolean() ? 18 : 70))
            .collect(joining());
    ByteSlice.of(text).copySizedTo(row);
    return text;
  }

  private static String spelled(String cell, String delimiter, String nullText) {
    if (cell == null) {
      return nullText;
    }
    boolean quoted =
        Stream.of(delimiter, "\"", "\n", "\r").anyMatch(cell::contains) || cell.equals(nullText);
    return quoted ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }
}
