package io.github.avrojoin.value;

import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Mergeable;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.row.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Narrows down the type of a text column. A type stays in the running only while every value prints
 * back unchanged.
 */
public final class TypeGuess implements Mergeable<TypeGuess> {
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

  private record Trial(String name, Parser parser, Printer printer) {}

  private final ArrayList<String> possible = new ArrayList<>(BY_PREFERENCE);
  private int scale = -1;
  private int digits;
  private transient @Nullable List<Trial> trials;

  /** Takes in a value that is not null. The two buffers are scratch space. */
  public void see(Span text, Bytes encoded, Bytes printed) {
    if (trials == null) {
      String first = text.toString();
      scale =
          first.indexOf('.') < 0
              ? 0
              : Math.min(MOST_DIGITS, first.length() - 1 - first.indexOf('.'));
      trials = new ArrayList<>();
      for (String name : possible) {
        Schema type = name.equals(DECIMAL) ? Types.decimal(MOST_DIGITS, scale) : Types.named(name);
        trials.add(new Trial(name, Parsers.of(type, Spelling.PLAIN), Printers.of(type)));
      }
    }
    digits = Math.max(digits, text.length());
    for (int i = trials.size() - 1; i >= 0; i--) {
      if (!printsBack(trials.get(i), text, encoded, printed)) {
        possible.remove(trials.remove(i).name());
      }
    }
  }

  private static boolean printsBack(Trial trial, Span text, Bytes encoded, Bytes printed) {
    encoded.clear();
    printed.clear();
    try {
      trial.parser().parse(text, encoded);
    } catch (BadValueException e) {
      return false;
    }
    trial.printer().print(encoded.span(), printed);
    return text.sameAs(printed);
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

  /** The best type that fits, as {@code --types} names it. A column of nulls is a string. */
  public String type() {
    if (scale < 0 || possible.isEmpty()) {
      return "string";
    }
    // Two precisions only, so that tables converted on different days tend to agree.
    return possible.get(0).equals(DECIMAL)
        ? "decimal(" + (digits <= LONG_DIGITS ? LONG_DIGITS : MOST_DIGITS) + "," + scale + ")"
        : possible.get(0);
  }
}
