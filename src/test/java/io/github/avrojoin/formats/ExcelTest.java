package io.github.avrojoin.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.avrojoin.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExcelTest extends Sandbox {
  private final Map<String, String> moreParts = new HashMap<>();
  private final Set<Integer> hidden = new HashSet<>();
  private String afterRows = "";
  private String afterSheets = "";

  /** A workbook with these sheets' rows, named S0, S1 and so on. Style 1 is a date. */
  private void writeBook(String... sheets) throws IOException {
    Map<String, String> parts = new HashMap<>(moreParts);
    StringBuilder names = new StringBuilder();
    StringBuilder relations = new StringBuilder();
    for (int i = 0; i < sheets.length; i++) {
      parts.put(
          "xl/" + i,
          "<worksheet><sheetData>" + sheets[i] + "</sheetData>" + afterRows + "</worksheet>");
      names.append(
          "<sheet name='S%d' id='%1$d' state='%2$s'/>"
              .formatted(i, hidden.contains(i) ? "hidden" : "visible"));
      relations.append("<Relationship Id='%d' Target='%1$d'/>".formatted(i));
    }
    parts.put(
        "xl/workbook.xml",
        "<workbook><sheets>" + names + "</sheets>" + afterSheets + "</workbook>");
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
            "<c t='str'><v>#N/A</v></c>",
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

  /** Rows that a slash ends, of cells that a comma ends. A formula is written as {@code =A1;5}. */
  private static String rows(String text) {
    StringBuilder xml = new StringBuilder();
    for (String row : text.split("/(?!A)", -1)) {
      xml.append("<row>");
      for (String cell : row.split(",", -1)) {
        xml.append(
            cell.startsWith("=")
                ? cell.replaceFirst("=(.*);(.*)", "<c><f>$1</f><v>$2</v></c>")
                : "<c t='%s'><v>%s</v></c>"
                    .formatted(
                        cell.startsWith("#") ? "e" : cell.matches("\\d+") ? "n" : "str", cell));
      }
      xml.append("</row>");
    }
    return xml.toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          town,n/x,1/,2/,3/y,4 | A2:A4 | town,n/x,1/x,2/x,3/y,4
          town,n/x,1//y,4/ | A2:A3 A4:A5 | town,n/x,1/x,/y,4/y,
          town,n/x,1//y,4/ | A2:A3 B2:B3 A4:A5 B4:B5 | town,n/x,1/y,4
          a,b,n/x,,1/,,2 | A2:B3 | a,b,n/x,,1/x,,2
          shop,Q1,,Q2/,u,s,u,s/a,1,2,3,4 | A1:A2 B1:C1 D1:E1 | shop,Q1 u,Q1 s,Q2 u,Q2 s/a,1,2,3,4
          Sales//,Q1/shop,u,s/a,1,2 | A1:C1 B3:C3 | shop,Q1 u,Q1 s/a,1,2
          ,2023,,2024/shop,1,2,1,2/a,5,6,7,8 | B1:C1 D1:E1 | shop,2023 1,2023 2,2024 1,2024 2/a,5,6,7,8
          ,Q1,,Q2/,u,s,u/shop/a,1,2,3 | B1:C1 | shop,Q1 u,Q1 s,Q2 u/a,1,2,3
          k,Y/,H1,,H2/,u,s,u,s/a,1,2,3,4 | A1:A3 B1:E1 B2:C2 D2:E2 | k,Y H1 u,Y H1 s,Y H2 u,Y H2 s/a,1,2,3,4
          name,,n/first,last/x,y,1 | A1:B1 C1:C2 | name first,name last,n/x,y,1
          item,weight/,kg/a,1 | A1:A2 | item,weight kg/a,1
          Sales//shop,u,s/a,1,2 | A1:C2 | shop,u,s/a,1,2
          Sales/shop,u,s/a,1,2 | A1:C1 | shop,u,s/a,1,2
          Sales/shop,u,s,t/a,1,2,3 | A1:B1 | shop,u,s,t/a,1,2,3
          id,name/1,x,y/2,v,w | B1:C1 | id,name,c3/1,x,y/2,v,w
          """)
  void mergedCellsReadAsTheyAreShown(String cells, String merges, String expected)
      throws IOException {
    afterRows =
        Stream.of(merges.split(" "))
            .map(range -> "<mergeCell ref='" + range + "'/>")
            .collect(joining());
    writeBook(rows(cells));
    assertThat(run("convert @t.xlsx --strict").succeeds().out())
        .isEqualTo(expected.replace('/', '\n') + "\n");
  }

  @Test
  void theTotalsRowOfATableIsNoRow() throws IOException {
    moreParts.put(
        "xl/_rels/0.rels", "<all><Relationship Type='a/table' Target='../xl/table'/></all>");
    moreParts.put("xl/table", "<table ref='A1:B4' totalsRowCount='1'/>");
    afterSheets = "<calcPr fullCalcOnLoad='1'/>";
    writeBook(rows("item,n/a,5/b,7/all,=SUM(B2:B3);0"));
    assertThat(run("convert @t.xlsx").prints("item,n", "a,5", "b,7").err())
        .contains("row 4", "totals");
    run("convert @t.xlsx --skip-footer 1").prints("item,n", "a,5", "b,7");
    writeBook(rows("item,n/a,5/b,7/all,12"));
    run("convert @t.xlsx --skip-footer 0").prints("item,n", "a,5", "b,7", "all,12");
    writeBook(rows("item,n/a,5/b,7/all,12//printed today"));
    run("convert @t.xlsx --skip-footer 1").prints("item,n", "a,5", "b,7");
    run("convert @t.xlsx --skip-footer 2").prints("item,n", "a,5", "b,7");
  }

  @Test
  void anErrorCellIsABadRowUnlessItMeansNull() throws IOException {
    writeBook(rows("k,n/x,1/#N/A,2/,3/y,#REF!"));
    run("convert @t.xlsx -o @out.csv").fails(1, "A3", "#N/A", "--null");
    run("convert @t.xlsx --null #N/A -o @out.csv").fails(1, "B5", "#REF!");
    run("convert @t.xlsx --rejects @bad.csv").prints("k,n", "x,1", ",3");
    run("join @t.xlsx @t.xlsx --on k --null #N/A --null #REF!")
        .prints("k,n,n_right", "x,1,1", "y,,");
  }

  @Test
  void aZeroThatStandsInForAResultStops() throws IOException {
    String cells = "a,b,c/2,=A2*2;4,=A2+1;0/0,=A3*2;0,=A3+1;0";
    writeBook(rows(cells));
    run("convert @t.xlsx").prints("a,b,c", "2,4,0", "0,0,0");
    afterSheets = "<calcPr fullCalcOnLoad='1'/>";
    writeBook(rows(cells));
    run("convert @t.xlsx --rejects @bad.csv -o @out.csv")
        .fails(1, "C2", "never calculated", "save it");
    writeBook(rows("=TODAY();0//a,b,c/2,=A4*2;4,x/0,=A5*2;0,y"));
    run("convert @t.xlsx").prints("a,b,c", "2,4,x", "0,0,y");
  }

  @Test
  void hiddenSheetsAndLockFilesArePassedOver() throws IOException {
    hidden.add(0);
    writeBook(rows("code/q"), rows("id,v/1,a"));
    write("~$t.xlsx", "ann");
    run("convert @t.xlsx --strict").prints("id,v", "1,a");
    run("convert @*.xlsx --sheet *").prints("id,v", "1,a");
    run("convert " + folder).prints("id,v", "1,a");
    run("convert @t.xlsx --sheet S0").prints("code", "q");
  }

  @ParameterizedTest
  @ValueSource(strings = {"repartition", "broadcast"})
  void allSheetsAreReadAsTheFilesOfAFolder(String strategy) throws IOException {
    writeBook(rows("id,v/1,a"), "", rows("v,id,w/b,2,z/c,3,#N/A"));
    run("join @t.xlsx @t.xlsx --on id --sheet * --null #N/A --select id,left.v,right.w --strategy "
            + strategy)
        .prints("id,v,w_right", "1,a,", "2,b,z", "3,c,");
    run("convert @t.xlsx --sheet * -o @out.csv").fails(1, "t.xlsx[S2]", "C3");
  }

  @Test
  void severalSheetsNeedAChoice() throws IOException {
    writeBook("", table("<c><v>1</v></c>"), table("<c><v>2</v></c>"));
    write("t.csv", "a", "b");
    run("convert @t.xlsx").fails(2, "--sheet", "S1", "S2", "'*'");
    run("convert @t.xlsx --sheet S2").prints("id,val", "0,2");
    run("convert @t.xlsx --sheet S3").fails(2, "S3", "S2");
    run("convert @t.csv --sheet S2").fails(2, "--sheet is for Excel");
    run("convert @t.xlsx --sheet S1 --delimiter ;").fails(2, "--delimiter is for text");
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
