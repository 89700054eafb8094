package io.github.avrojoin.storage.format.text;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.github.avrojoin.data.row.TextEdit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Replaces values in a JSON object. The others keep their spelling, and a key that it leaves out
 * stays out while it is null.
 */
final class JsonEditor implements EditPrinter.Editor {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  /** Where a key's value lies in its object's text. */
  private record Member(int from, int to) {
    String in(String object) {
      return object.substring(from, to);
    }
  }

  @Override
  public String edit(TextEdit edit, String printed) {
    return merge(edit.stored().toString(), printed, edit.changed()::contains);
  }

  private static String merge(String stored, String printed, Predicate<String> changed) {
    Map<String, Member> old = members(stored);
    Map<String, Member> fresh = members(printed);
    // Only a map can lose a key.
    if (old.keySet().stream().anyMatch(key -> changed.test(key) && !fresh.containsKey(key))) {
      return printed;
    }
    StringBuilder merged = new StringBuilder();
    int copied = 0;
    for (Map.Entry<String, Member> member : old.entrySet()) {
      if (changed.test(member.getKey())) {
        merged
            .append(stored, copied, member.getValue().from)
            .append(
                value(
                    member.getValue().in(stored),
                    requireNonNull(fresh.get(member.getKey())).in(printed)));
        copied = member.getValue().to;
      }
    }
    merged.append(stored, copied, stored.lastIndexOf('}'));
    String separator = old.isEmpty() ? "" : ",";
    for (Map.Entry<String, Member> member : fresh.entrySet()) {
      String value = member.getValue().in(printed);
      if (changed.test(member.getKey())
          && !old.containsKey(member.getKey())
          && !value.equals("null")) {
        merged
            .append(separator)
            .append('"')
            .append(JsonStringEncoder.getInstance().quoteAsString(member.getKey()))
            .append("\":")
            .append(value);
        separator = ",";
      }
    }
    return merged.append('}').toString();
  }

  private static String value(String stored, String printed) {
    if (stored.startsWith("{") && printed.startsWith("{")) {
      return merge(stored, printed, key -> true);
    }
    boolean numbers = stored.matches("-?\\d.*") && printed.matches("-?\\d.*");
    return numbers && new BigDecimal(stored).compareTo(new BigDecimal(printed)) == 0
        ? stored
        : printed;
  }

  private static Map<String, Member> members(String object) {
    Map<String, Member> members = new LinkedHashMap<>();
    try (JsonParser parser = FACTORY.createParser(object.toCharArray())) {
      parser.nextToken();
      for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
        parser.nextToken();
        int from = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren().finishToken();
        members.put(key, new Member(from, (int) parser.currentLocation().getCharOffset()));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return members;
  }
}
