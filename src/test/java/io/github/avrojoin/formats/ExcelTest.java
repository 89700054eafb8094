package io.github.avrojoin.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class ExcelTest extends Sandbox {
  /** A workbook with these sheets' rows, named S0, S1 and so on. Style 1 is a date. */
  private void writeBook(String... sheets) throws IOException {
    Map<String, String> parts = new HashMap<>();
    StringBuilder names = new StringBuilder();
    StringBuilder relations = new StringBuilder();
    for (int i = 0; i < sheets.length; i++) {
      parts.put("xl/" + i, "<worksheet><sheetData>" + sheets[i] + "</sheetData></worksheet>");
      names.append("<sheet name='S%d' id='%1$d'/>".formatted(i));
      relations.append("<Relationship Id='%d' Target='%1$d'/>".formatted(i));
    }
    parts.put("xl/workbook.xml", "<workbook><sheets>" + names + "</sheets></workbook>");
    parts.put(
        "xl/_rels/workbook.xml.rels",
        "<all>"
            + relations
            + "<Relationship Type='a/styles' Target='s'/><Relationship Type='a/sharedStrings'"
            + " Target='t'/></all>");
    parts.put("xl/s", "<all><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs></all>");
    parts.put(
        "xl/t",
        "<sst><si><t>id</t></si><si><r><t>v</t></r><r><t>al</t></r><rPh><t>x</t></rPh></si></sst>");
    try (var zip = new ZipOutputStream(Files.newOutputStream(path("t.xlsx")))) {
      for (var part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue().getBytes(UTF_8));
      }
    }
  }

  private static String table(String... values) {
    return "<row r='3'><c r='B3' t='s'><v>0</v></c><c t='s'><v>1</v></c></row>"
        + IntStream.range(0, values.length)
            .mapToObj(i -> "<row><c/><c><v>" + i + "</v></c>" + values[i] + "</row>")
            .collect(joining());
  }

  @Test
  void cellsAreTheirPlainText() throws IOException {
    writeBook(
        table(
            "<c><v>0.30000000000000004</v></c>",
            "<c><v>1E+21</v></c>",
            "<c s='1'><v>45351</v></c>",
            "<c s='1'><v>45351.5</v></c>",
            "<c t='b'><f>A1=0</f><v>1</v></c>",
            "<c t='e'><v>#N/A</v></c>",
            ""));

    run("convert @t.xlsx --all-strings")
        .prints(
            "id,val",
            "0,0.3",
            "1,1000000000000000000000",
            "2,2024-02-29",
            "3,2024-02-29T12:00:00",
            "4,true",
            "5,#N/A",
            "6,");
  }

  @Test
  void aFormulaWithNoResultIsNotTakenForEmpty() throws IOException {
    writeBook(table("<c r='C4'><f>1+1</f><v/></c>"));

    run("convert @t.xlsx").fails(1, "t.xlsx", "C4", "no stored result");
  }

  @Test
  void theSheetIsChosenOrWarnedOf() throws IOException {
    writeBook("", table("<c><v>1</v></c>"), table("<c><v>2</v></c>"));
    write("t.csv", "a", "b");

    run("convert @t.xlsx").warns("--sheet").prints("id,val", "0,1");
    run("convert @t.xlsx --sheet S2").prints("id,val", "0,2");
    run("convert @t.xlsx --sheet S3").fails(2, "S3", "S2");
    run("convert @t.csv --sheet S2").fails(2, "--sheet is for Excel");
    run("convert @t.xlsx --delimiter ;").fails(2, "--delimiter is for text");
  }

  @Test
  void aZipBombIsRefused() throws IOException {
    writeBook(" ".repeat(70 << 20));

    run("convert @t.xlsx").fails(1, "t.xlsx", "zip bomb");
  }

  @Test
  void whatManyTasksWriteReadsBackUnchanged() throws IOException {
    List<String> texts = List.of("=1+1", "007", "a\u0002_x0041_", "<& r=A1>", " 東京 ");
    String[] rows =
        IntStream.range(0, 500)
            .mapToObj(
                i ->
                    (999_999_999_999_700L + i)
                        + ","
                        + texts.get(i % 5)
                        + ",2024-02-29,1999-12-31T23:59:59.5")
            .toArray(String[]::new);
    write("t.csv", "id,text,day,at\n" + String.join("\n", rows));

    run("convert @t.csv --types day=date,at=local-timestamp -o @t.xlsx -D"
            + " mapreduce.input.fileinputformat.split.maxsize=9000")
        .succeeds();

    run("convert @t.xlsx --all-strings").prints("id,text,day,at", rows);
  }
}
