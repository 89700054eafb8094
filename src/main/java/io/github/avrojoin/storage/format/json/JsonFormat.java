package io.github.avrojoin.storage.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.ReadableFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/** JSON Lines, or one array of objects. */
public final class JsonFormat implements ReadableFormat {
  /** Bare braces before a comma are not JSON, but an empty array in a dump of PostgreSQL. */
  private static final Pattern OBJECTS =
      Pattern.compile(
          "\\s*(\\{\\s*(\"[^\"\\n]*\"\\s*:|}\\s*(\\z|\\{\\s*\"[^\"\\n]*\"\\s*:))"
              + "|\\[\\s*(\\{\\s*[\"}]|]\\s*\\z))");

  private static final Pattern NAME =
      Pattern.compile("(?is).*\\.(json|jsonl|ndjson)(\\.\\w{2,7})?");
  private static final String BOM = "\u00ef\u00bb\u00bf";

  @Override
  public String name() {
    return "json";
  }

  @Override
  public String displayName() {
    return "JSON";
  }

  @Override
  public boolean isText() {
    return true;
  }

  @Override
  public boolean takes(String option) {
    return option.equals("rows-at")
        || option.equals("date-format")
        || option.equals("timestamp-format");
  }

  @Override
  public boolean recognizes(byte[] head, String name) {
    String start = new String(head, ISO_8859_1).replaceFirst("^" + BOM, "");
    return OBJECTS.matcher(start).lookingAt()
        || (NAME.matcher(name).matches() && start.matches("(?s)\\s*(\\[\\s*)?(\\{[^\\x00]*)?"));
  }

  /** A delimiter says so, unless it can only be meant for the other table of a join. */
  @Override
  public boolean yieldsToText(Table options, String name) {
    return options.delimiter().isPresent()
        && (!NAME.matcher(name).matches()
            || !options.columns().isEmpty()
            || options.header().isPresent()
            || options.quote().isPresent());
  }

  @Override
  public Describer describer(ReadContext context) {
    return new JsonDescriber(context);
  }

  /**
   * The files of a table, read in types that take new values too. JSON declares no types, so the
   * digits of its numbers, or a column of only nulls, are no limit.
   *
   * @param incoming the types of the new values, by column
   */
  @Override
  public List<DataFile> widened(List<DataFile> files, Map<String, Schema> incoming) {
    JsonLayout first = (JsonLayout) files.get(0).layout();
    Schema schema = first.shape().widened(first.schema(), incoming);
    return files.stream()
        .map(file -> file.with(((JsonLayout) file.layout()).readAs(schema)))
        .toList();
  }

  @Override
  public boolean holdsAnyNumber() {
    return true;
  }
}
