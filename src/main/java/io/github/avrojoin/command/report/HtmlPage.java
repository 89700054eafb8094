package io.github.avrojoin.command.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import java.util.List;

/** A page that is being written. Every value goes in as text, so none can become markup. */
final class HtmlPage {
  /** One thing that can become of a row. */
  record Fate(String style, String label, String meaning, long rows) {}

  private final StringBuilder page = new StringBuilder();

  /** Appends markup, with a value in each of its {@code {}}. */
  void add(String markup, Object... values) {
    int from = 0;
    for (Object value : values) {
      int hole = markup.indexOf("{}", from);
      page.append(markup, from, hole).append(escape(value.toString()));
      from = hole + 2;
    }
    page.append(markup, from, markup.length()).append('\n');
  }

  private static String escape(String text) {
    return Display.visible(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }

  /** One bar that is divided among the fates, and its legend. */
  void stack(List<Fate> fates) {
    double rows = Math.max(1, fates.stream().mapToLong(Fate::rows).sum());
    add("<div class=\"stack\">");
    fates.stream()
        .filter(fate -> fate.rows() > 0)
        .forEach(
            fate ->
                add(
                    "<i class=\"{}\" style=\"width:{}\" title=\"{}\"></i>",
                    fate.style(),
                    Display.percent(fate.rows() / rows),
                    fate.label()));
    add("</div><table class=\"legend\">");
    fates.forEach(
        fate ->
            add(
                "<tr class=\"{}\"><th><i class=\"{}\"></i>{}"
                    + " <small>{}</small></th><td>{}</td><td>{}</td></tr>",
                fate.rows() == 0 ? "zero" : "",
                fate.style(),
                fate.label(),
                fate.meaning(),
                Display.number(fate.rows()),
                Display.percent(fate.rows() / rows)));
    add("</table>");
  }

  /** A row of a table of the class {@code bars}. */
  void bar(String label, double share, String value) {
    add(
        "<tr><th>{}</th><td class=\"bar\"><i style=\"width:{}\"></i></td><td>{}</td></tr>",
        label,
        Display.percent(share),
        value);
  }

  /** Some keys under a heading, if there are any. */
  void keys(String heading, List<String> keys) {
    if (!keys.isEmpty()) {
      add("<h4>{}</h4><p class=\"keys\">", heading);
      keys.forEach(key -> add("<code>{}</code>", shown(key)));
      add("</p>");
    }
  }

  /** Quotes show the spaces that would make two texts look alike. */
  static String shown(String text) {
    return text.isEmpty() || !text.equals(text.strip()) ? '"' + text + '"' : text;
  }

  byte[] bytes() {
    return page.toString().getBytes(UTF_8);
  }
}
