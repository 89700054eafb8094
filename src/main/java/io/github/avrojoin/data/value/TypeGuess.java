package io.github.avrojoin.data.value;

import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Mergeable;
import io.github.avrojoin.data.row.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Narrows down the type of a text column. A type stays in the running only while every value prints
 * back unchanged.
 */
final class TypeGuess implements Mergeable<TypeGuess> {
  private static final long serialVersionUID = 1L;
  private static final int LONG_DIGITS = 18;
  private static final int MOST_DIGITS = 38;
  private static final String DECIMAL = "decimal";
  private static final List<String> BY_PREFERENCE =
      List.of(
          "long",
          DECIMAL,
          "double",
          "boolean",
          "date",
          "timestamp-millis",
          "timestamp-micros",
          "local-timestamp-millis",
          "local-timestamp-micros");

  private record Trial(Parser parser, Printer printer) {}

  /** The parsers, printers and buffers that the columns of one task share. */
  static final class Trials {
    private final Map<String, Trial> byType = new HashMap<>();
    private final ByteBuilder encoded = new ByteBuilder();
    private final ByteBuilder printed = new ByteBuilder();

    private Trial of(String name) {
      return byType.computeIfAbsent(
          name,
          absent ->
              new Trial(
                  Parsers.of(Types.named(name), ValueFormat.PLAIN),
                  Printers.of(Types.named(name))));
    }

    private boolean printsBack(Trial trial, ByteSlice text) {
      encoded.clear();
      printed.clear();
      try {
        trial.parser().parse(text, encoded);
      } catch (BadValueException e) {
        return false;
      }
      trial.printer().print(encoded.slice(), printed);
      return text.sameAs(printed);
    }
  }

  private final ArrayList<String> possible = new ArrayList<>(BY_PREFERENCE);
  private int scale = -1;
  private int digits;
  private transient @Nullable List<Trial> trials;

  /** Takes in a value that is not null. */
  void see(ByteSlice text, Trials shared) {
    if (trials == null) {
      String first = text.toString();
      scale =
          first.indexOf('.') < 0
              ? 0
              : Math.min(MOST_DIGITS, first.length() - 1 - first.indexOf('.'));
      trials = new ArrayList<>();
      for (String name : possible) {
        trials.add(shared.of(name.equals(DECIMAL) ? decimal(MOST_DIGITS, scale) : name));
      }
    }
    digits = Math.max(digits, text.length());
    for (int i = trials.size() - 1; i >= 0; i--) {
      if (!shared.printsBack(trials.get(i), text)) {
        trials.remove(i);
        possible.remove(i);
      }
    }
  }

  @Override
  public void merge(TypeGuess other) {
    possible.retainAll(other.possible);
    if (scale >= 0 && other.scale >= 0 && scale != other.scale) {
      possible.remove(DECIMAL);
    }
    scale = Math.max(scale, other.scale);
    digits = Math.max(digits, other.digits);
  }

  /** The best type that fits, as {@code --types} names it. A column of nulls has none. */
  Optional<String> type() {
    return scale < 0
        ? Optional.empty()
        : possible.stream()
            .findFirst()
            .map(
                name ->
                    name.equals(DECIMAL) ? decimal(Math.min(digits, MOST_DIGITS), scale) : name);
  }

  /** Few precisions, so that tables converted on different days tend to agree. */
  static String decimal(int digits, int scale) {
    return "decimal("
        + (digits <= LONG_DIGITS ? LONG_DIGITS : Math.max(digits, MOST_DIGITS))
        + ","
        + scale
        + ")";
  }
}
