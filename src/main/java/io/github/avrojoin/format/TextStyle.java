package io.github.avrojoin.format;

import java.io.Serializable;

/** How delimited text is written. */
public record TextStyle(
    String delimiter,
    String nullText,
    boolean header,
    boolean bom,
    boolean spreadsheetSafe,
    boolean decimalComma)
    implements Serializable {}
