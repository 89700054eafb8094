package io.github.avrojoin.storage.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.BadValueException;
import io.github.avrojoin.data.value.Parsers;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.spec.Table;
import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/** The names of {@code k=v} folders, as Hive and Spark write them. */
public final class PartitionFolders {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final String ESCAPED = "\"#%'*/:=?\\{[]^\u007f";
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");

  private PartitionFolders() {}

  public static boolean isPartition(String name) {
    return name.indexOf('=') > 0;
  }

  public static String column(String name) {
    return unescape(name.substring(0, name.indexOf('=')));
  }

  public static Optional<String> value(String name) {
    String value = name.substring(name.indexOf('=') + 1);
    return value.equals(NULL) ? Optional.empty() : Optional.of(unescape(value));
  }

  /** The folder for a value. As in Hive, the empty string shares null's. */
  public static String name(String column, String value) {
    // A leading dot or underscore would hide the folder.
    return escape(column, column.startsWith(".") || column.startsWith("_"))
        + "="
        + (value.isEmpty() ? NULL : escape(value, value.equals(NULL)));
  }

  private static String escape(String text, boolean firstToo) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || ESCAPED.indexOf(c) >= 0 || (i == 0 && firstToo)) {
        escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }

  private static String unescape(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
  }

  /** A folder's value as one of its column. */
  static byte[] encode(Column column, String value) {
    ByteBuilder encoded = new ByteBuilder();
    try {
      Parsers.of(column.type(), ValueFormat.PLAIN).parse(ByteSlice.of(value), encoded);
    } catch (BadValueException e) {
      throw Problem.badData(
              Message.of(
                  "In the folder {}, {} {}.",
                  name(column.name(), value),
                  Display.quote(value),
                  e.predicate()))
          .because(e);
    }
    return encoded.toArray();
  }

  /** The type that the options give a folder's column, if any. */
  static Optional<Schema> declaredType(Table table, String column) {
    return Optional.ofNullable(table.types().get(column))
        .map(Types::named)
        .or(() -> table.schema().map(schema -> schema.getField(column)).map(Schema.Field::schema));
  }
}
