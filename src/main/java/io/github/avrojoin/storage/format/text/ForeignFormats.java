package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.avrojoin.common.problem.Problem;
import java.util.Map;
import java.util.regex.Pattern;

/** Knows the formats that must never be read as text, by their first bytes. */
final class ForeignFormats {
  private static final Pattern JSON =
      Pattern.compile(
          "\\s*(\\{\\s*(\"[^\"\\n"
              + "]*\"\\s*:|}\\s*$)|\\[\\s*(\\{\\s*[\"}]|\\[\\s*[\"\\d\\[{-]|]\\s*$))");
  private static final Pattern JSON_NAME =
      Pattern.compile("(?i).*\\.(json|jsonl|ndjson)(\\.gz|\\.bz2)?");
  private static final Pattern CONTROL = Pattern.compile("[\\x00\\x02-\\x08\\x0e-\\x19]");
  private static final Map<String, String> BINARY =
      Map.of(
          "PAR1",
          "a Parquet file within another compression",
          "ORC",
          "an ORC file within another compression",
          "SEQ",
          "a Hadoop SequenceFile",
          "ARROW1",
          "an Arrow file",
          "PK\u0003\u0004",
          "a workbook or a zip within another compression",
          "\u00d0\u00cf\u0011\u00e0",
          "an old .xls or an encrypted Excel workbook",
          "\u0004\"M\u0018",
          "compressed with the LZ4 frame format",
          "\u00ff\u0006\u0000\u0000sNaPpY",
          "compressed with the snappy framing format",
          "Obj\u0001",
          "an Avro file within another compression");

  private ForeignFormats() {}

  static void refuseBinary(String file, byte[] head) {
    String start = new String(head, ISO_8859_1);
    if (start.startsWith("SQLite format 3\0")) {
      throw Problem.invalid(
          file
              + " is an SQLite database, which must be its table's only file, and not compressed.");
    }
    BINARY.forEach(
        (magic, format) -> {
          // A header may well start with ORCID or SEQ.
          if (start.startsWith(magic)
              && (!magic.matches("\\w+") || CONTROL.matcher(start).find())) {
            throw refusal(file, format);
          }
        });
  }

  static void refuseJson(String file, String start) {
    if (JSON.matcher(start).lookingAt()
        || (JSON_NAME.matcher(file).matches() && start.stripLeading().matches("(?s)[\\[{].*"))) {
      throw refusal(file, "JSON other than objects in UTF-8");
    }
  }

  private static Problem refusal(String file, String format) {
    return Problem.invalid(
        file
            + " is "
            + format
            + ", which avrojoin does not read. Unpack it, or save it as CSV, .xlsx, JSON Lines,"
            + " Parquet or Avro.");
  }
}
