package io.github.avrojoin.bench;

import io.github.avrojoin.bench.data.DataSets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A bar for the product and for each of its peers, row by row. */
final class SvgChart {
  private static final int WIDTH = 900;
  private static final int TOP = 52;
  private static final int ROW_GAP = 12;
  private static final int BAR_HEIGHT = 14;
  private static final int BAR_STEP = BAR_HEIGHT + 1;
  private static final int BAR_START = 350;
  private static final int LONGEST_BAR = 400;

  private final StringBuilder svg = new StringBuilder();
  private final double longestSeconds;

  private SvgChart(List<Result> rows) {
    longestSeconds =
        rows.stream()
            .flatMap(
                row ->
                    Stream.concat(
                        row.product().stream(), row.peers().stream().map(Result.Peer::sample)))
            .mapToDouble(Sample::seconds)
            .max()
            .orElseThrow();
  }

  /** Draws the rows that have {@code rival} as a peer. Empty if none was measured. */
  static Optional<String> render(List<Result> results, Engine rival, double scale) {
    List<Result> rows =
        results.stream()
            .filter(Result::isComplete)
            .filter(
                row -> row.peers().stream().anyMatch(peer -> peer.measurement().engine() == rival))
            .toList();
    return rows.isEmpty() ? Optional.empty() : Optional.of(new SvgChart(rows).draw(rows, scale));
  }

  private String draw(List<Result> rows, double scale) {
    svg.append(
        """
        <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %1$s %2$s" width="%1$s" height="%2$s"
             role="img" font-family="sans-serif" font-size="13" fill="#1f2328">
        <title>%3$s</title>
        <rect width="%1$s" height="%2$s" fill="#fff"/>
        <text x="16" y="28" font-size="16" font-weight="bold">%3$s</text>
        """
            .formatted(
                WIDTH,
                TOP
                    + rows.stream()
                        .mapToInt(row -> (1 + row.peers().size()) * BAR_STEP + ROW_GAP)
                        .sum(),
                "Seconds for the whole process at scale %s on %s cores (shorter is better)"
                    .formatted(DataSets.label(scale), Runtime.getRuntime().availableProcessors())));
    int y = TOP;
    for (Result row : rows) {

      svg.append(
          "<text x=\"%s\" y=\"%s\" text-anchor=\"end\">%s</text>\n"
              .formatted(BAR_START - 12, y + BAR_HEIGHT - 3, row.row().work()));
      bar(y, Engine.PRODUCT, row.product().orElseThrow(), ", " + row.ratioText());
      for (Result.Peer peer : row.peers()) {
        y += BAR_STEP;
        bar(y, peer.measurement().engine(), peer.sample(), "");
      }
      y += BAR_STEP + ROW_GAP;
    }
    return svg.append("</svg>\n").toString();
  }

  private void bar(int y, Engine engine, Sample sample, String note) {
    String color =
        switch (engine) {
          case PRODUCT -> "#0969da";
          case POLARS -> "#d0d7de";
          default -> "#8c959f";
        };
    double length = LONGEST_BAR * sample.seconds() / longestSeconds;
    svg.append(
        String.format(
            Locale.ROOT,
            """
            <rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/>
            <text x="%.1f" y="%d">%s %.1f s%s</text>
            """,
            BAR_START,
            y,
            length,
            BAR_HEIGHT,
            color,
            BAR_START + length + 6,
            y + BAR_HEIGHT - 3,
            engine.title,
            sample.seconds(),
            note));
  }
}
