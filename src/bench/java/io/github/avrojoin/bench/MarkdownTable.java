package io.github.avrojoin.bench;

import io.github.avrojoin.bench.data.DataSets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The results as a table, with the hardware and method that they came from. */
final class MarkdownTable {
  private static final String METHOD =
      """
      Method: scale %s, inner joins with all columns out, snappy Avro unless a row says CSV. Each time is
      of a whole process: the median of %d interleaved run(s), with the highest peak resident memory.
      The memory rows, and runs needed only for a shuffle's figures, run once. Every engine has all
      cores and a heap of %s (for DuckDB, that memory limit) unless a row says otherwise. Where a row
      has several peers, the fastest is shown. Every output is checked by row count and an order-free
      checksum, both worked out from the inputs; that of "no join", which holds no real rows, by count
      alone. visits ⋈ accounts is not TPC-H: it has string keys, nulls, non-ASCII text, nested values
      and skew.
      """;

  private MarkdownTable() {}

  static String render(List<Result> results, double scale, int runs) throws IOException {
    var text =
        new StringBuilder(
            "| Work | avrojoin | Against | Its time, memory | Ratio | Goal | Met |\n");
    text.append("|---|--:|---|--:|--:|---|---|\n");
    for (Result result : results) {
      List<String> cells =
          List.of(
              result.row().work(),
              result.product().map(Sample::timeAndMemory).orElse(""),
              result.peer().map(peer -> peer.measurement().title()).orElse(""),
              result.peer().map(peer -> peer.sample().timeAndMemory()).orElse(""),
              result.ratioText(),
              result.row().goal().text(),
              result.verdict().markdown);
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
