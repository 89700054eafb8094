package io.github.avrojoin.bench;

import io.github.avrojoin.bench.data.DataSets;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A pair of bars for each row that sets the product against another join engine. */
final class SvgChart {
  private static final Set<Engine> RIVALS =
      Set.of(Engine.SPARK, Engine.DUCKDB, Engine.POLARS, Engine.TEXTBOOK);
  private static final int WIDTH = 900;
  private static final int TOP = 52;
  private static final int ROW_HEIGHT = 46;
  private static final int BAR_HEIGHT = 16;
  private static final int BAR_START = 300;
  private static final int LONGEST_BAR = 400;
  private static final String PRODUCT_COLOR = "#0969da";
  private static final String PEER_COLOR = "#afb8c1";

  private final StringBuilder svg = new StringBuilder();
  private final double longestSeconds;

  private SvgChart(List<Result> rows) {
    longestSeconds =
        rows.stream()
            .mapToDouble(
                row ->
                    Math.max(
                        row.product().orElseThrow().seconds(),
                        row.peer().orElseThrow().sample().seconds()))
            .max()
            .orElseThrow();
  }

  /** Empty if no such row was measured. */
  static Optional<String> render(List<Result> results, double scale) {
    List<Result> rows = results.stream().filter(SvgChart::isHeadline).toList();
    return rows.isEmpty() ? Optional.empty() : Optional.of(new SvgChart(rows).draw(rows, scale));
  }

  private static boolean isHeadline(Result result) {
    return result.product().isPresent()
        && result.peer().filter(peer -> RIVALS.contains(peer.measurement().engine())).isPresent();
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
                TOP + rows.size() * ROW_HEIGHT,
                "Seconds for the whole process at scale %s on %s cores (shorter is better)"
                    .formatted(DataSets.label(scale), Runtime.getRuntime().availableProcessors())));
    int y = TOP;
    for (Result row : rows) {
      Result.Peer peer = row.peer().orElseThrow();
      svg.append(
          "<text x=\"%s\" y=\"%s\" text-anchor=\"end\">%s</text>\n"
              .formatted(BAR_START - 12, y + BAR_HEIGHT + 5, row.row().work()));
      bar(
          y,
          PRODUCT_COLOR,
          Engine.PRODUCT,
          row.product().orElseThrow(),
          ", " + row.ratioText() + " as fast");
      bar(y + BAR_HEIGHT + 1, PEER_COLOR, peer.measurement().engine(), peer.sample(), "");
      y += ROW_HEIGHT;
    }
    return svg.append("</svg>\n").toString();
  }

  private void bar(int y, String color, Engine engine, Sample sample, String note) {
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
