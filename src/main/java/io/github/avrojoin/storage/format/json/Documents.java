package io.github.avrojoin.storage.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.storage.format.RowFault;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for rows within the objects of a file, as in {@code {"data": [...]}}. */
final class Documents {
  /**
   * A file that is one object.
   *
   * @param arrays the dotted paths of its arrays of objects
   */
  record Single(List<String> arrays, boolean spansLines) {}

  private final JsonParser parser;
  private final Set<String> arrays = new LinkedHashSet<>();
  private final List<Long> offsets = new ArrayList<>();

  private Documents(JsonParser parser) {
    this.parser = parser;
  }

  /** Empty for any other text. It reads no further than the second row. */
  static Optional<Single> single(InputStream text) throws IOException {
    try (JsonParser parser = JsonRows.FACTORY.createParser(text)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      int firstLine = parser.currentLocation().getLineNr();
      Documents documents = new Documents(parser);
      documents.walk("", null);
      boolean spansLines = parser.currentLocation().getLineNr() > firstLine;
      return parser.nextToken() == null
          ? Optional.of(new Single(List.copyOf(documents.arrays), spansLines))
          : Optional.empty();
    } catch (JsonProcessingException e) {
      // Reading the rows will say what is wrong.
      return Optional.empty();
    }
  }

  /**
   * The offset of the array at a path in each object of the text, which starts at {@code start}.
   */
  static List<Long> arraysAt(String path, String file, InputStream text, int start)
      throws IOException {
    try (JsonParser parser = JsonRows.FACTORY.createParser(text)) {
      Documents documents = new Documents(parser);
      while (parser.nextToken() != null) {
        int before = documents.offsets.size();
        int line = parser.currentLocation().getLineNr();
        documents.arrays.clear();
        if (parser.currentToken() == JsonToken.START_OBJECT) {
          documents.walk("", path.replaceFirst("^\\.", ""));
        }
        if (documents.offsets.size() != before + 1) {
          throw Problem.invalid(
              Message.of(
                  "{}, line {}: --rows-at {} does not name one array of this document.{}",
                  Display.visible(file),
                  line,
                  Display.quote(path),
                  documents.arrays.isEmpty()
                      ? ""
                      : " Its arrays of objects: "
                          + Display.list(List.copyOf(documents.arrays))
                          + "."));
        }
      }
      return documents.offsets.stream().map(offset -> offset + start).toList();
    } catch (JsonProcessingException e) {
      throw new RowFault(
          file,
          0,
          e.getLocation() == null ? 0 : e.getLocation().getLineNr(),
          "the document " + JsonRows.explain(e) + ".");
    }
  }

  private void walk(String above, @Nullable String wanted) throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_OBJECT) {
        walk(above + key + ".", wanted);
      } else if (token == JsonToken.START_ARRAY) {
        if ((above + key).equals(wanted)) {
          offsets.add(parser.currentLocation().getByteOffset() - 1);
        }
        if (parser.nextToken() == JsonToken.START_OBJECT) {
          arrays.add(above + key);
        }
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
          parser.skipChildren();
        }
      }
    }
  }
}
