package io.github.avrojoin.cli;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.TextTable;
import io.github.avrojoin.common.option.OptionValues;
import io.github.avrojoin.spec.KeyCandidate;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the candidates for a key. */
final class KeyTable {
  private static final List<String> HEADER =
      List.of("on", "options", "left_matched", "right_matched", "cardinality");

  private KeyTable() {}

  static String csv(List<KeyCandidate> candidates) {
    return rows(
            candidates,
            "",
            cell ->
                cell.matches("(?s).*[\",\\r\\n].*") ? '"' + cell.replace("\"", "\"\"") + '"' : cell)
        .stream()
        .map(row -> String.join(",", row) + "\n")
        .collect(Collectors.joining());
  }

  static String aligned(List<KeyCandidate> candidates) {
    return candidates.isEmpty()
        ? ""
        : String.join("\n", TextTable.lines(rows(candidates, "%", Display::visible), Set.of(2, 3)))
            + "\n";
  }

  private static List<List<String>> rows(
      List<KeyCandidate> candidates, String percent, UnaryOperator<String> escape) {
    return Stream.concat(
            Stream.of(HEADER),
            candidates.stream()
                .map(
                    key ->
                        List.of(
                            escape.apply(OptionValues.typed(key.keys())),
                            String.join(" ", key.options()),
                            rounded(key.leftMatched()) + percent,
                            rounded(key.rightMatched()) + percent,
                            key.cardinality().map(Display::of).orElse("many-to-many"))))
        .toList();
  }

  /** Down, so that 100 means every row. */
  private static String rounded(double percent) {
    return BigDecimal.valueOf(percent + 1e-9)
        .setScale(1, RoundingMode.FLOOR)
        .stripTrailingZeros()
        .toPlainString();
  }
}
