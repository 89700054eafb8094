package io.github.avrojoin.storage.format.excel;

import io.github.avrojoin.storage.format.ZipArchive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** The parts of a workbook that its sheets share. */
final class Workbook {
  private final ZipArchive zip;
  private final Map<String, String> partOfSheet = new LinkedHashMap<>();
  private final Map<String, String> partOfType = new HashMap<>();
  private final Set<String> hidden = new HashSet<>();
  private boolean countsFrom1904;
  private boolean awaitsCalculation;
  private @Nullable CellTexts cellTexts;

  Workbook(ZipArchive zip) throws IOException {
    this.zip = zip;
    if (!zip.has("xl/workbook.xml")) {
      throw new ZipArchive.RefusedException("it is no .xlsx workbook. Save it as one");
    }
    Map<String, String> partOfId = new HashMap<>();
    for (Relation relation : relationsOf("xl/workbook.xml")) {
      partOfId.put(relation.id(), relation.part());
      partOfType.put(relation.type(), relation.part());
    }
    try (Xml xml = new Xml(zip.open("xl/workbook.xml"))) {
      for (String name = xml.nextWithin(""); name != null; name = xml.nextWithin("")) {
        if (name.equals("workbookPr")) {
          countsFrom1904 |= xml.attribute("date1904").matches("1|true");
        } else if (name.equals("calcPr")) {
          awaitsCalculation = xml.attribute("fullCalcOnLoad").matches("1|true");
        } else if (name.equals("sheet")) {
          if (xml.attribute("state").matches("hidden|veryHidden")) {
            hidden.add(xml.attribute("name"));
          }
          partOfSheet.put(xml.attribute("name"), partOfId.getOrDefault(xml.attribute("id"), ""));
        }
      }
    }
    if (partOfSheet.isEmpty()) {
      throw new IOException("it has no sheet");
    }
  }

  List<String> sheetNames() {
    return List.copyOf(partOfSheet.keySet());
  }

  boolean isHidden(String sheet) {
    return hidden.contains(sheet);
  }

  /** Whether its writer left the formulas for Excel to calculate on opening it. */
  boolean awaitsCalculation() {
    return awaitsCalculation;
  }

  SheetRows rows(String sheet) throws IOException {
    cellTexts = cellTexts == null ? readCellTexts() : cellTexts;
    return new SheetRows(new Xml(zip.open(partOfSheet.getOrDefault(sheet, ""))), cellTexts);
  }

  boolean hasCells(String sheet) throws IOException {
    try (SheetRows rows = rows(sheet)) {
      return rows.next() != null;
    }
  }

  /** The totals row of each table that is defined on a sheet and has one. */
  List<Range> totalsRows(String sheet) throws IOException {
    List<Range> totals = new ArrayList<>();
    for (Relation relation : relationsOf(partOfSheet.getOrDefault(sheet, ""))) {
      if (relation.type().equals("table")) {
        try (Xml xml = new Xml(zip.open(relation.part()))) {
          if (xml.find("table", "") && xml.attribute("totalsRowCount").equals("1")) {
            Range table = Range.of(xml.attribute("ref"));
            totals.add(new Range(table.bottom(), table.left(), table.bottom(), table.right()));
          }
        }
      }
    }
    return totals;
  }

  private record Relation(String id, String type, String part) {}

  private List<Relation> relationsOf(String part) throws IOException {
    String folder = FilenameUtils.getPath(part);
    String list = folder + "_rels/" + FilenameUtils.getName(part) + ".rels";
    List<Relation> relations = new ArrayList<>();
    if (zip.has(list)) {
      try (Xml xml = new Xml(zip.open(list))) {
        while (xml.find("Relationship", "")) {
          String target = xml.attribute("Target");
          String path =
              FilenameUtils.normalize(
                  target.startsWith("/") ? target.substring(1) : folder + target, true);
          relations.add(
              new Relation(
                  xml.attribute("Id"),
                  xml.attribute("Type").replaceFirst(".*/", ""),
                  Objects.requireNonNullElse(path, target)));
        }
      }
    }
    return relations;
  }

  private CellTexts readCellTexts() throws IOException {
    CellTexts texts = new CellTexts(countsFrom1904);
    String strings = partOfType.get("sharedStrings");
    if (strings != null && zip.has(strings)) {
      try (Xml xml = new Xml(zip.open(strings))) {
        while (xml.find("si", "")) {
          texts.addShared(xml.richText("si"));
        }
      }
    }
    String styles = partOfType.get("styles");
    if (styles != null) {
      readStyles(styles, texts);
    }
    return texts;
  }

  private void readStyles(String part, CellTexts texts) throws IOException {
    Map<String, String> codes = new HashMap<>();
    try (Xml xml = new Xml(zip.open(part))) {
      for (String name = xml.nextWithin(""); name != null; name = xml.nextWithin("")) {
        while (name.equals("numFmts") && xml.find("numFmt", name)) {
          codes.put(xml.attribute("numFmtId"), xml.attribute("formatCode"));
        }
        while (name.equals("cellXfs") && xml.find("xf", name)) {
          String id = xml.attribute("numFmtId");
          texts.addStyle(id, codes.get(id));
        }
      }
    }
  }
}
