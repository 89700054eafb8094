package io.github.avrojoin.command.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.spec.JoinType;
import io.github.avrojoin.spec.Report;
import io.github.avrojoin.spec.Strategy;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;

/**
 * The report as one page, with no script and nothing to load. Its charts are plain boxes, so they
 * also print and mail well.
 */
public final class ReportHtml {
  private final HtmlPage page = new HtmlPage();

  private ReportHtml() {}

  public static byte[] of(Report report) throws IOException {
    ReportHtml html = new ReportHtml();
    html.write(report);
    return html.page.bytes();
  }

  private void write(Report report) throws IOException {
    List<Report.Step> joins = report.joins();
    String title =
        joins.isEmpty()
            ? "Conversion"
            : joins.get(0).left().name()
                + (report.diff().isPresent()
                    ? " compared with "
                    : report.upsert().isPresent() ? " updated from " : " joined with ")
                + joins.stream().map(Report.Step::table).collect(joining(", "));
    page.add(
        "<!doctype html><html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\""
            + " content=\"width=device-width, initial-scale=1\">");
    page.add(
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src"
            + " 'unsafe-inline'\"><title>{}</title><style>",
        title);
    try (InputStream style = requireNonNull(ReportHtml.class.getResourceAsStream("report.css"))) {
      page.add(new String(style.readAllBytes(), UTF_8));
    }
    page.add(
        "</style></head><body><main><p class=\"brand\">avrojoin report</p><h1>{}</h1><div"
            + " class=\"figures\">",
        title);
    figure(Display.number(report.rowsRead()), "rows read");
    if (report.rowsUnnested() > 0) {
      figure(Display.number(report.rowsUnnested()), "rows added by arrays");
    }
    figure(
        Display.number(report.rowsWritten()), report.withheld() ? "rows withheld" : "rows written");
    figure(Display.number(report.rowsRejected()), "bad rows set aside");
    figure(seconds(report.seconds()), "from start to finish");
    page.add("</div>");
    report
        .brokenExpectations()
        .forEach(
            broken ->
                page.add(
                    "<p class=\"broken\"><b>{}</b> {}</p>",
                    report.withheld() ? "The result was withheld." : "The tables differ.",
                    broken));
    report
        .warnings()
        .forEach(warning -> page.add("<p class=\"warning\"><b>Warning</b> {}</p>", warning));
    report.diff().ifPresent(diff -> ReconciliationHtml.write(diff, joins.get(0), page));
    report.upsert().ifPresent(upsert -> ReconciliationHtml.write(upsert, page));
    write(report.request());
    for (int i = 0; i < joins.size(); i++) {
      write(
          joins.get(i),
          joins.size() == 1
              ? "Where the rows went"
              : "Step " + (i + 1) + ": " + joins.get(i).table());
    }
    write(report.result(), joins.isEmpty() ? "read" : "joined");
    page.add("<h2>Where the time went</h2><section><table class=\"bars wide\">");
    double longest = report.stages().stream().mapToDouble(Report.Stage::seconds).max().orElse(1);
    report
        .stages()
        .forEach(
            stage -> page.bar(stage.name(), stage.seconds() / longest, seconds(stage.seconds())));
    page.add("</table></section></main></body></html>");
  }

  private void write(Report.Result result, String origin) {
    if (result.filtered() == 0 && result.steps().isEmpty()) {
      return;
    }
    double most = Math.max(1, result.joined());
    page.add("<h2>The rows after each stage</h2><section><table class=\"bars wide\">");
    page.bar(origin, result.joined() / most, Display.number(result.joined()));
    if (result.filtered() > 0) {
      long kept = result.joined() - result.filtered();
      page.bar("filter", kept / most, Display.number(kept));
    }
    result
        .steps()
        .forEach(
            step -> page.bar(step.name(), step.rowsOut() / most, Display.number(step.rowsOut())));
    page.add("</table></section>");
  }

  private void write(Report.Request request) {
    page.add("<h2>What was asked</h2><section><table class=\"request\">");
    fact("Command", request.command() + ", by avrojoin " + request.version());
    for (Report.Input table : request.tables()) {
      fact(
          "Table",
          String.join(", ", table.paths())
              + " ("
              + table.format()
              + ")"
              + (table.conditions().isEmpty()
                  ? ""
                  : " where " + String.join(" and ", table.conditions())));
    }
    request.keys().forEach(keys -> fact("Keys", String.join(", ", keys)));
    fact("Output", request.output().equals("-") ? "stdout" : request.output());
    page.add("</table></section>");
  }

  private void fact(String label, String value) {
    page.add("<tr><th>{}</th><td>{}</td></tr>", label, value);
  }

  private void figure(String value, String label) {
    page.add("<div><b>{}</b>{}</div>", value, label);
  }

  private void write(Report.Step step, String heading) {
    page.add("<h2>{}</h2><p class=\"note\">{}</p>", heading, meaning(step.type()));
    step.hints().forEach(hint -> page.add("<p class=\"hint\"><b>Hint</b> {}</p>", hint));
    page.add("<div class=\"sides\">");
    write("Left", step.left());
    write("Right", step.right());
    page.add(
        "</div><section><h3>Plan: {}</h3><p class=\"note\">{}</p><ul>",
        Display.of(step.plan().strategy()),
        meaning(step.plan().strategy()));
    step.plan().reasons().forEach(reason -> page.add("<li>{}</li>", reason));
    page.add("</ul></section>");
  }

  private static String meaning(Strategy strategy) {
    return switch (strategy) {
      case BROADCAST -> "The smaller table was held in memory, and the larger was read past it.";
      case MERGE -> "Both tables were stored sorted by their keys, and were read side by side.";
      case REPARTITION, AUTO ->
          "The rows of both tables were regrouped by key, and each group was joined on its own.";
    };
  }

  private static String meaning(JoinType type) {
    return switch (type) {
      case INNER ->
          "An inner join: the result has the pairs of rows whose keys match. Unmatched rows are not"
              + " in it.";
      case LEFT ->
          "A left join: the result has the pairs of rows whose keys match, and the unmatched left"
              + " rows.";
      case RIGHT ->
          "A right join: the result has the pairs of rows whose keys match, and the unmatched right"
              + " rows.";
      case FULL ->
          "A full join: the result has the pairs of rows whose keys match, and the unmatched rows"
              + " of both tables.";
      case SEMI -> "A semi join: the result has the left rows that are matched, each once.";
      case ANTI -> "An anti join: the result has the left rows that are unmatched.";
    };
  }

  private void write(String side, Report.Counts counts) {
    List<HtmlPage.Fate> fates =
        List.of(
            new HtmlPage.Fate("matched", "Matched", "found a partner", counts.matched()),
            new HtmlPage.Fate(
                "unmatched",
                "Unmatched",
                "found no partner",
                counts.unmatched() - counts.nullKeys()),
            new HtmlPage.Fate(
                "null", "Null key", "unmatched, as the key is missing", counts.nullKeys()),
            new HtmlPage.Fate("rejected", "Rejected", "could not be read", counts.rejected()),
            new HtmlPage.Fate(
                "filtered",
                "Filtered",
                "left out by a condition",
                counts.filtered() - counts.superseded()),
            new HtmlPage.Fate(
                "superseded",
                "Superseded",
                "a copy, not the latest, or in a total",
                counts.superseded()));
    page.add(
        "<section><h3>{}: {}</h3><p class=\"note\">{}</p>",
        side,
        counts.name(),
        Display.count(counts.rows(), "row")
            + (counts.unnested() > 0
                ? ", of which its arrays added " + Display.number(counts.unnested())
                : ""));
    page.stack(fates);
    page.add("<h4>Keys with the most rows</h4>");
    if (counts.repeatedKeys().isEmpty()) {
      page.add("<p class=\"note\">No repeated key was seen.</p>");
    } else {
      page.add("<table class=\"bars\">");
      counts
          .repeatedKeys()
          .forEach(
              key ->
                  page.bar(
                      HtmlPage.shown(key.key()),
                      key.rows() / (double) counts.repeatedKeys().get(0).rows(),
                      (key.exact() ? "" : "at least ") + Display.number(key.rows())));
      page.add("</table>");
    }
    page.keys("Some keys that found no partner", counts.unmatchedKeys());
    page.add("</section>");
  }

  private static String seconds(double seconds) {
    return String.format(Locale.ROOT, "%.1f s", seconds);
  }
}
