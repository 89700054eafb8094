package io.github.avrojoin.storage.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.Compression;
import io.github.avrojoin.storage.format.StoredForm;
import io.github.avrojoin.storage.format.TextStyle;
import java.util.List;

/**
 * Finds the style in which a text file would be written again, and what it has that would be lost.
 */
final class TextForm {
  private TextForm() {}

  /** {@code header} is its position among the rows, or -1. */
  static StoredForm of(
      FileHead head, Table options, DialectFit fit, int header, List<String> names) {
    if (!(head.storage().unpacking() instanceof Compression compression)) {
      return StoredForm.UNWRITABLE;
    }
    Dialect dialect = fit.dialect();
    TextStyle style =
        new TextStyle(
            dialect.separator(),
            options.nulls().stream().findFirst().orElse(""),
            header >= 0,
            head.hasByteOrderMark(),
            false,
            options.decimalComma(),
            head.endsLinesInCrLf() ? "\r\n" : "\n");
    return StoredForm.text(
        dialect.delimiter().equals("\t") ? "tsv" : "csv",
        style,
        compression,
        obstacle(head, options, fit, header, names));
  }

  private static String obstacle(
      FileHead head, Table options, DialectFit fit, int header, List<String> names) {
    Dialect dialect = fit.dialect();
    if (!head.storage().encoding().equals(UTF_8.name())) {
      return "avrojoin writes only UTF-8";
    }
    if (!dialect.quote().equals("\"")
        || !dialect.escape().isEmpty()
        || dialect.cutsAtWhitespace()) {
      return "avrojoin writes only delimited cells in double quotes, with no escape character";
    }
    if (header > 0
        || head.linesSkipped() > 0
        || options.skipFooter().orElse(0) > 0
        || !dialect.comment().isEmpty()) {
      return "its title, comment or footer lines would be lost";
    }
    if (header == 0 && !fit.rows().get(0).cells().equals(names)) {
      return "its header would change, since it does not give each column a name of its own";
    }
    if (options.nulls().size() > 1
        || options.dateFormat().isPresent()
        || options.timestampFormat().isPresent()
        || options.numberFormat().isPresent()) {
      return "its nulls, times or numbers would be written in another way";
    }
    return "";
  }
}
