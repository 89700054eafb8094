package io.github.avrojoin.data.value;

import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.row.Types;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Tells whether text that is parsed as some type prints back unchanged. The columns of one task
 * share it.
 */
final class RoundTrips {
  private record Trial(ColumnParser parser, ColumnPrinter printer) {}

  private final Map<String, Trial> byType = new HashMap<>();
  private final Flat values = new Flat();
  private final Flat printed = new Flat();

  /** Whether that holds for all of a column, and a type as {@code --types} names it. */
  boolean keep(String type, Flat text) {
    Trial trial =
        byType.computeIfAbsent(
            type,
            name ->
                new Trial(
                    new ColumnParser(Types.named(name), ValueFormat.PLAIN),
                    new ColumnPrinter(Types.named(name), false)));
    return trial.parser().parse(text, values) == text.size()
        && areEqual(text, trial.printer().print(values, printed));
  }

  private static boolean areEqual(Flat a, Flat b) {
    for (int row = 0; row < a.size(); row++) {
      if (!Arrays.equals(
          a.bytes, a.starts[row], a.ends[row], b.bytes, b.starts[row], b.ends[row])) {
        return false;
      }
    }
    return true;
  }
}
