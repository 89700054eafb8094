package io.github.avrojoin.command.report;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.spec.Report;
import java.util.List;

/** The parts of the page that show a diff and an upsert. */
final class ReconciliationHtml {
  private static final int MOST_COLUMNS = 100;

  private ReconciliationHtml() {}

  static void write(Report.Differences diff, Report.Step step, HtmlPage page) {
    page.add("<h2>What differs</h2><section>");
    page.stack(
        List.of(
            new HtmlPage.Fate("matched", "Same", "equal in both tables", diff.same()),
            new HtmlPage.Fate(
                "unmatched", "Changed", "the same key with other values", diff.changed()),
            new HtmlPage.Fate("added", "Added", "only in the new table", diff.added()),
            new HtmlPage.Fate("rejected", "Removed", "only in the old table", diff.removed())));
    page.keys("Some added keys", step.right().unmatchedKeys());
    page.keys("Some removed keys", step.left().unmatchedKeys());
    page.keys("Columns only in the old table", diff.onlyOld());
    page.keys("Columns only in the new table", diff.onlyNew());
    page.add("</section>");
    if (diff.columns().isEmpty()) {
      return;
    }
    List<Report.ChangedColumn> columns =
        diff.columns().subList(0, Math.min(MOST_COLUMNS, diff.columns().size()));
    page.add("<h2>Changed cells by column</h2><section><table class=\"bars\">");
    columns.forEach(
        column ->
            page.bar(
                column.name(),
                column.cells() / (double) diff.changed(),
                Display.number(column.cells())));
    page.add(
        "</table><h4>Samples</h4><table"
            + " class=\"samples\"><tr><th>Column</th><th>Key</th><th>Old</th><th>New</th></tr>");
    for (Report.ChangedColumn column : columns) {
      for (Report.ChangedCell cell : column.samples()) {
        page.add(
            "<tr><td>{}</td><td>{}</td><td><del>{}</del></td><td><ins>{}</ins></td></tr>",
            column.name(),
            HtmlPage.shown(cell.key()),
            cell.oldValue().map(HtmlPage::shown).orElse("(null)"),
            cell.newValue().map(HtmlPage::shown).orElse("(null)"));
      }
    }
    page.add("</table></section>");
  }

  static void write(Report.Changes upsert, HtmlPage page) {
    page.add("<h2>What became of the changes</h2><section>");
    page.stack(
        List.of(
            new HtmlPage.Fate("added", "Inserted", "its key was new", upsert.inserted()),
            new HtmlPage.Fate("unmatched", "Updated", "changed its row", upsert.updated()),
            new HtmlPage.Fate(
                "matched", "Unchanged", "its row had its values already", upsert.unchanged()),
            new HtmlPage.Fate("rejected", "Deleted", "deleted its row", upsert.deleted()),
            new HtmlPage.Fate("null", "Stale", "older than its row", upsert.stale()),
            new HtmlPage.Fate(
                "superseded", "Superseded", "another change of its key won", upsert.superseded()),
            new HtmlPage.Fate(
                "filtered", "Absent", "deletes a key that is not there", upsert.absent())));
    if (upsert.missing() > 0) {
      page.add(
          "<p>Missing from the changes, and so deleted: {}.</p>",
          Display.count(upsert.missing(), "key"));
    }
    page.add("</section>");
  }
}
