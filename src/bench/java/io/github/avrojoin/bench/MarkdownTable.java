package io.github.avrojoin.bench;

import io.github.avrojoin.bench.data.DataSets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The results as a table, with the hardware and method that they came from. */
final class MarkdownTable {
  private static final String METHOD =
      """
      Method: scale %s, inner joins with all columns out, snappy Avro unless a row says otherwise. Each
      time is of a whole process: the median of up to %d interleaved run(s), with the highest peak
      resident memory. Spark, the memory rows, and runs needed only for a shuffle's figures run once.
      Every JVM has a heap of %s, and every engine all cores, unless a row says otherwise. The ratio and
      the output's size are against the fastest peer. Every table written is checked by row count and
      an order-free checksum, both worked out from the inputs; that of "no join", which holds no real
      rows, by count alone.
      """;

  private MarkdownTable() {}

  static String render(List<Result> results, double scale, int runs) throws IOException {
    var text = new StringBuilder("| Work | avrojoin | Against | Ratio | Output's size |\n");
    text.append("|---|--:|--:|--:|--:|\n");
    for (Result result : results) {
      List<String> cells =
          List.of(
              result.row().work(),
              result.product().map(Sample::timeAndMemory).orElse(""),
              result.peers().stream()
                  .map(peer -> peer.measurement().title() + ": " + peer.sample().timeAndMemory())
                  .collect(Collectors.joining("<br>")),
              result.ratioText(),
              result.sizeText());
      text.append("| ").append(String.join(" | ", cells)).append(" |\n");
    }
    return text
        + "\n"
        + hardware()
        + "\n\n"
        + METHOD.formatted(DataSets.label(scale), runs, Peers.HEAP);
  }

  private static String hardware() throws IOException {
    double kibibytes = Double.parseDouble(kernelFact("meminfo", "MemTotal").replace(" kB", ""));
    return String.format(
        Locale.ROOT,
        "Hardware: %d cores of %s, %.0f GiB of memory, %s %s, Java %s.",
        Runtime.getRuntime().availableProcessors(),
        kernelFact("cpuinfo", "model name"),
        kibibytes / (1 << 20),
        System.getProperty("os.name"),
        System.getProperty("os.arch"),
        System.getProperty("java.version"));
  }

  private static String kernelFact(String file, String name) throws IOException {
    return Files.readAllLines(Path.of("/proc", file)).stream()
        .filter(line -> line.startsWith(name))
        .map(line -> line.substring(line.indexOf(':') + 1).strip())
        .findFirst()
        .orElse("an unknown model");
  }
}
