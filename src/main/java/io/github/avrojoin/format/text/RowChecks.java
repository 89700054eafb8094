package io.github.avrojoin.format.text;

import io.github.avrojoin.spec.RepeatedHeaders;
import io.github.avrojoin.spec.Table;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * What to look out for in the rows of one file, going by its first rows and the request.
 *
 * @param header its cells; none if there is no header, or its copies are rows
 * @param headerBytes its length
 * @param skipsHeaders whether its copies are passed over
 * @param comments whether a row that starts with a hash may be a comment
 * @param numbered whether the first column holds numbers
 * @param strayQuotes whether the quote is only the default, and so may be a plain character
 * @param hiveNulls whether a cell {@code \N} may be meant as null
 * @param totals whether the last row may be a footer
 * @param shortHeader whether every row has one cell more than the header
 */
record RowChecks(
    List<String> header,
    int headerBytes,
    boolean skipsHeaders,
    boolean comments,
    boolean numbered,
    boolean strayQuotes,
    boolean hiveNulls,
    boolean totals,
    boolean shortHeader)
    implements Serializable {
  static final String HIVE_NULL = "\\N";

  /** {@code header} is its position among the rows, or -1. */
  static RowChecks of(DialectFit fit, int header, Table options) {
    List<HeadRow> rows = fit.rows().subList(header + 1, fit.rows().size());
    List<HeadRow> plain = rows.stream().filter(row -> !row.first().startsWith("#")).toList();
    Optional<HeadRow> names = header < 0 ? Optional.empty() : Optional.of(fit.rows().get(header));
    Optional<RepeatedHeaders> copies = options.repeatedHeaders();
    return new RowChecks(
        names
            .filter(row -> !copies.equals(Optional.of(RepeatedHeaders.KEEP)))
            .map(HeadRow::cells)
            .orElse(List.of()),
        names.map(HeadRow::bytes).orElse(0),
        copies.equals(Optional.of(RepeatedHeaders.SKIP)),
        options.comment().isEmpty() && 2 * plain.size() >= rows.size(),
        CellKind.ofColumn(plain, 0) == CellKind.NUMBER,
        options.quote().isEmpty(),
        options.nulls().isEmpty()
            && (fit.dialect().delimiter().equals(Dialect.HIVE)
                || !fit.dialect().escape().isEmpty()
                || rows.stream().anyMatch(row -> row.cells().contains(HIVE_NULL))),
        options.skipFooter().isEmpty(),
        names.isPresent()
            && rows.size() > 1
            && rows.stream().allMatch(row -> row.width() == names.get().width() + 1));
  }
}
