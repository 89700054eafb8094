package io.github.avrojoin.storage.format.excel;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.storage.format.BatchWriter;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.avro.Schema;

/** Streams rows into a workbook. Each is one line of its sheet's XML, so that sheets combine. */
final class SheetWriter implements BatchWriter {
  static final String SHEET = "xl/worksheets/sheet1.xml";

  private static final Pattern PLACE = Pattern.compile("( r=\"[A-Z]*)\\d+");
  private static final String SPEC = "http://schemas.openxmlformats.org/";
  private static final String MAIN = "xmlns=\"" + SPEC + "spreadsheetml/2006/main\"";
  private static final String RELATIONS = SPEC + "officeDocument/2006/relationships";
  private static final String TYPE = "application/vnd.openxmlformats-";

  private final ZipOutputStream zip;
  private final Writer xml;
  private final List<Cells> columns;
  private final List<String> letters;
  private final RowEncoder encoder;
  private final ByteSlice values = new ByteSlice();
  private int number = 1;

  SheetWriter(OutputStream out, Schema record) throws IOException {
    zip = new ZipOutputStream(new BufferedOutputStream(out, 1 << 16));
    zip.setLevel(Deflater.BEST_SPEED);
    xml = new BufferedWriter(new OutputStreamWriter(zip, UTF_8));
    encoder = new RowEncoder(record);
    List<Column> fields = Column.of(record);
    columns = fields.stream().map(Cells::new).toList();
    letters = IntStream.range(0, fields.size()).mapToObj(Range::letters).toList();
    writeSharedParts();
    part(
        SHEET,
        "<worksheet "
            + MAIN
            + "><sheetViews><sheetView workbookViewId=\"0\"><pane ySplit=\"1\" topLeftCell=\"A2\""
            + " activePane=\"bottomLeft\" state=\"frozen\"/></sheetView></sheetViews><sheetFormatPr"
            + " defaultColWidth=\"20\" defaultRowHeight=\"15\"/><sheetData><row r=\"1\">");
    for (int i = 0; i < fields.size(); i++) {
      cell(i, columns.get(i).text(fields.get(i).name()));
    }
    xml.write("</row>\n");
  }

  private void writeSharedParts() throws IOException {
    part(
        "[Content_Types].xml",
        "<Types xmlns=\""
            + SPEC
            + "package/2006/content-types\">"
            + "<Default Extension=\"rels\" ContentType=\""
            + TYPE
            + "package.relationships+xml\"/>"
            + contentType("xl/workbook.xml", "sheet.main")
            + contentType("xl/styles.xml", "styles")
            + contentType(SHEET, "worksheet")
            + "</Types>");
    part("_rels/.rels", relations(relation("officeDocument", "xl/workbook.xml")));
    part(
        "xl/_rels/workbook.xml.rels",
        relations(
            relation("worksheet", "worksheets/sheet1.xml") + relation("styles", "styles.xml")));
    part(
        "xl/workbook.xml",
        "<workbook "
            + MAIN
            + " xmlns:r=\""
            + RELATIONS
            + "\"><bookViews><workbookView/></bookViews><sheets><sheet name=\"Sheet1\""
            + " sheetId=\"1\" r:id=\"worksheet\"/></sheets></workbook>");
    // Cells names these formats by their positions: a date, a timestamp and a time.
    part(
        "xl/styles.xml",
        "<styleSheet "
            + MAIN
            + ">"
            + """
            <numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/>
            <numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/></numFmts>
            <fonts><font><sz val="11"/><name val="Calibri"/></font></fonts>
            <fills><fill><patternFill patternType="none"/></fill>
            <fill><patternFill patternType="gray125"/></fill></fills>
            <borders><border/></borders><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs>
            <cellXfs><xf numFmtId="0" xfId="0"/><xf numFmtId="164" xfId="0" applyNumberFormat="1"/>
            <xf numFmtId="165" xfId="0" applyNumberFormat="1"/>
            <xf numFmtId="21" xfId="0" applyNumberFormat="1"/></cellXfs>
            <cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>
            """);
  }

  private static String contentType(String part, String type) {
    return "<Override PartName=\"/"
        + part
        + "\" ContentType=\""
        + TYPE
        + "officedocument.spreadsheetml."
        + type
        + "+xml\"/>";
  }

  private static String relations(String all) {
    return "<Relationships xmlns=\""
        + SPEC
        + "package/2006/relationships\">"
        + all
        + "</Relationships>";
  }

  private static String relation(String type, String target) {
    return "<Relationship Id=\""
        + type
        + "\" Type=\""
        + RELATIONS
        + "/"
        + type
        + "\" Target=\""
        + target
        + "\"/>";
  }

  private void part(String name, String start) throws IOException {
    xml.flush();
    zip.putNextEntry(new ZipEntry(name));
    xml.write("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>" + start);
  }

  @Override
  public void accept(Batch rows) throws IOException {
    encoder.forEach(rows, row -> write(row.bytes()));
  }

  private void write(ByteSlice row) throws IOException {
    values.set(row);
    xml.write("<row r=\"" + nextNumber() + "\">");
    for (int i = 0; i < columns.size(); i++) {
      cell(i, columns.get(i).print(values));
    }
    xml.write("</row>\n");
  }

  private void cell(int column, String content) throws IOException {
    if (!content.isEmpty()) {
      xml.write("<c r=\"" + letters.get(column) + number + '"' + content + "</c>");
    }
  }

  /** Adds the rows of a sheet that another writer wrote. */
  void append(BufferedReader sheet) throws IOException {
    for (String line = sheet.readLine(); line != null; line = sheet.readLine()) {
      if (line.startsWith("<row ")) {
        String row = Integer.toString(nextNumber());
        xml.write(PLACE.matcher(line).replaceAll(place -> place.group(1) + row) + "\n");
      }
    }
  }

  private int nextNumber() {
    if (number == SheetRows.MOST_ROWS) {
      throw Problem.badData(
          "A sheet holds at most "
              + Display.number(SheetRows.MOST_ROWS - 1)
              + " rows below its header, and the result has more. Write it as .csv or .parquet.");
    }
    return ++number;
  }

  @Override
  public long rows() {
    return number - 1L;
  }

  @Override
  public void close() throws IOException {
    try (xml) {
      xml.write("</sheetData></worksheet>");
    }
  }
}
