package io.github.avrojoin.storage.format;

import java.io.Serializable;

/** How delimited text is written. */
public record TextStyle(
    String delimiter,
    String nullText,
    boolean header,
    boolean bom,
    boolean spreadsheetSafe,
    boolean decimalComma,
    String lineEnd)
    implements Serializable {
  public static final TextStyle PLAIN = new TextStyle(",", "", true, false, false, false);

  public TextStyle(
      String delimiter,
      String nullText,
      boolean header,
      boolean bom,
      boolean spreadsheetSafe,
      boolean decimalComma) {
    this(delimiter, nullText, header, bom, spreadsheetSafe, decimalComma, "\n");
  }
}
