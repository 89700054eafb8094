package io.github.avrojoin.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The least of Excel's format that writes and reads one sheet. */
final class Workbooks {
  private static final String SHEET = "xl/worksheets/sheet1.xml";
  private static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
  private static final String RELATIONS =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  private static final LocalDateTime DAY_ZERO = LocalDateTime.of(1899, 12, 30, 0, 0);

  private Workbooks() {}

  static void write(Path file, List<List<String>> rows) throws IOException {
    StringBuilder sheet = new StringBuilder("<worksheet xmlns='" + MAIN + "'><sheetData>");
    for (int row = 1; row <= rows.size(); row++) {
      sheet.append("<row r='").append(row).append("'>");
      char column = 'A';
      for (String cell : rows.get(row - 1)) {
        if (!cell.isEmpty()) {
          sheet
              .append("<c r='")
              .append(column)
              .append(row)
              .append("' t='inlineStr'><is><t xml:space='preserve'>")
              .append(cell.replace("&", "&amp;").replace("<", "&lt;"))
              .append("</t></is></c>");
        }
        column++;
      }
      sheet.append("</row>");
    }
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
      put(
          zip,
          "[Content_Types].xml",
          "<Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'/>");
      put(zip, "_rels/.rels", relation("officeDocument", "xl/workbook.xml"));
      put(
          zip,
          "xl/workbook.xml",
          "<workbook xmlns='%s' xmlns:r='%s'><sheets><sheet name='S' sheetId='1' r:id='r1'/></sheets></workbook>"
              .formatted(MAIN, RELATIONS));
      put(zip, "xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml"));
      put(zip, SHEET, sheet + "</sheetData></worksheet>");
    }
  }

  private static String relation(String type, String target) {
    return "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'><Relationship Id='r1' Type='%s/%s' Target='%s'/></Relationships>"
        .formatted(RELATIONS, type, target);
  }

  private static void put(ZipOutputStream zip, String name, String xml) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    zip.write(xml.getBytes(UTF_8));
  }

  /** The header and the rows as text. Only the types tell a date from a number. */
  static List<List<String>> read(Path file, List<String> sqlTypes)
      throws IOException, XMLStreamException {
    List<List<String>> rows = new ArrayList<>();
    try (ZipFile zip = new ZipFile(file.toFile())) {
      XMLStreamReader xml =
          XMLInputFactory.newDefaultFactory()
              .createXMLStreamReader(zip.getInputStream(zip.getEntry(SHEET)));
      int column = -1;
      String kind = "";
      while (xml.hasNext()) {
        switch (xml.next() == XMLStreamConstants.START_ELEMENT ? xml.getLocalName() : "") {
          case "row" -> {
            rows.add(new ArrayList<>(Collections.nCopies(sqlTypes.size(), "")));
            column = -1;
          }
          case "c" -> {
            String place = xml.getAttributeValue(null, "r");
            column =
                place == null
                    ? column + 1
                    : place
                            .chars()
                            .filter(Character::isLetter)
                            .reduce(0, (n, letter) -> 26 * n + letter - 'A' + 1)
                        - 1;
            kind = Objects.requireNonNullElse(xml.getAttributeValue(null, "t"), "n");
          }
          case "t", "v" ->
              rows.get(rows.size() - 1)
                  .set(column, text(kind, sqlTypes.get(column), xml.getElementText()));
          default -> {}
        }
      }
    }
    return rows;
  }

  private static String text(String kind, String sqlType, String stored) {
    if (kind.equals("b")) {
      return String.valueOf(stored.equals("1"));
    }
    if (kind.equals("n") && (sqlType.equals("DATE") || sqlType.equals("TIMESTAMP"))) {
      LocalDateTime time =
          DAY_ZERO.plus(Math.round(Double.parseDouble(stored) * 86_400_000), ChronoUnit.MILLIS);
      return sqlType.equals("DATE") ? time.toLocalDate().toString() : time.toString();
    }
    return stored;
  }
}
