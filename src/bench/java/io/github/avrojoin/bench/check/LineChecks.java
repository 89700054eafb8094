package io.github.avrojoin.bench.check;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks of the few lines that some measurements write. */
public final class LineChecks {
  private LineChecks() {}

  /** The orders example printed each order with its product's name. */
  public static Check joinedOrders(Path orders, Path products) {
    return (output, stdout) -> {
      Map<String, String> names = new HashMap<>();
      cells(products).forEach(product -> names.put(product[1], product[2]));
      requireSameLines(
          Files.readAllLines(stdout),
          cells(orders).stream()
              .map(
                  order ->
                      "订单Id=%s,商品ID=%s,名称=%s,数量=%s"
                          .formatted(order[1], order[2], names.get(order[2]), order[3]))
              .toList());
    };
  }

  /** Hadoop's default job wrote each line of its input after an offset and a tab. */
  public static Check copyOf(Path input) {
    return (output, stdout) ->
        requireSameLines(
            Files.readAllLines(output.resolve("part-r-00000")).stream()
                .map(line -> line.substring(line.indexOf('\t') + 1))
                .toList(),
            Files.readAllLines(input));
  }

  /** The first line below the header starts so. */
  public static Check firstRow(String start) {
    return (output, stdout) ->
        requireSameLines(
            Files.readAllLines(stdout).stream()
                .skip(1)
                .limit(1)
                .map(line -> line.startsWith(start) ? start : line)
                .toList(),
            List.of(start));
  }

  private static List<String[]> cells(Path file) throws IOException {
    return Files.readAllLines(file).stream().map(line -> line.split(" ", -1)).toList();
  }

  private static void requireSameLines(List<String> actual, List<String> expected)
      throws IOException {
    if (!actual.stream().sorted().toList().equals(expected.stream().sorted().toList())) {
      throw new IOException("the output is " + actual + ", not " + expected);
    }
  }
}
