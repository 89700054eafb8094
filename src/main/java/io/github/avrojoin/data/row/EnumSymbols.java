package io.github.avrojoin.data.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.Schema;

/**
 * Keeps the symbols that other writers allow and Avro does not, such as {@code a-b}. In a schema
 * they are escaped, as {@code a_x2d_b}, and a property says so; as text they are what they were.
 */
public final class EnumSymbols {
  private static final String ESCAPED = "escapedSymbols";
  private static final Pattern ILLEGAL = Pattern.compile("^\\d|[^\\p{L}\\p{Nd}_]|^$");
  private static final Pattern ESCAPE = Pattern.compile("_x((?:\\p{XDigit}{2})*)_");

  private EnumSymbols() {}

  /** The symbols as users see them. */
  public static List<String> of(Schema type) {
    return type.getProp(ESCAPED) == null
        ? type.getEnumSymbols()
        : type.getEnumSymbols().stream().map(EnumSymbols::unescape).toList();
  }

  /** An enum with these symbols, and the doc and default of another. */
  static Schema create(String name, List<String> symbols, Schema like) {
    String fallback = like.getEnumDefault();
    Schema type =
        Schema.createEnum(
            name,
            like.getDoc(),
            null,
            symbols.stream().map(EnumSymbols::escape).toList(),
            fallback == null ? null : escape(fallback));
    if (!type.getEnumSymbols().equals(symbols)) {
      type.addProp(ESCAPED, "true");
    }
    return type;
  }

  private static String escape(String symbol) {
    return ILLEGAL
        .matcher(symbol)
        .replaceAll(found -> "_x" + HexFormat.of().formatHex(found.group().getBytes(UTF_8)) + "_");
  }

  private static String unescape(String symbol) {
    return ESCAPE
        .matcher(symbol)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    new String(HexFormat.of().parseHex(found.group(1)), UTF_8)));
  }
}
