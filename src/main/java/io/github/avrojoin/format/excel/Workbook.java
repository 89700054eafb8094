package io.github.avrojoin.format.excel;

import io.github.avrojoin.format.ZipArchive;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The parts of a workbook that its sheets share. */
final class Workbook {
  private final ZipArchive zip;
  private final Map<String, String> partOfSheet = new LinkedHashMap<>();
  private final Map<String, String> partOfType = new HashMap<>();
  private boolean countsFrom1904;

  Workbook(ZipArchive zip) throws IOException {
    this.zip = zip;
    if (!zip.has("xl/workbook.xml")) {
      throw new ZipArchive.RefusedException("it is no .xlsx workbook. Save it as one");
    }
    Map<String, String> partOfId = new HashMap<>();
    try (Xml xml = new Xml(zip.open("xl/_rels/workbook.xml.rels"))) {
      while (xml.find("Relationship", "")) {
        String target = xml.attribute("Target");
        String part = target.startsWith("/") ? target.substring(1) : "xl/" + target;
        partOfId.put(xml.attribute("Id"), part);
        partOfType.put(xml.attribute("Type").replaceFirst(".*/", ""), part);
      }
    }
    try (Xml xml = new Xml(zip.open("xl/workbook.xml"))) {
      for (String name = xml.nextWithin(""); name != null; name = xml.nextWithin("")) {
        if (name.equals("workbookPr")) {
          countsFrom1904 |= xml.attribute("date1904").matches("1|true");
        } else if (name.equals("sheet")) {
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

  Xml open(String sheet) throws IOException {
    return new Xml(zip.open(partOfSheet.getOrDefault(sheet, "")));
  }

  CellTexts cellTexts() throws IOException {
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
