package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.spec.RepeatedHeaders;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.Compression;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What to look out for in the rows of one file, going by its first rows and the request.
 *
 * @param header its cells; none if there is no header, or its copies are rows
 * @param skipsRespelled whether a copy in another letter case is passed over too
 * @param comments whether a row that starts with a hash may be a comment
 * @param numbered whether the first column holds numbers
 * @param strayQuotes whether the quote is only the default, and so may be a plain character
 * @param totals null if the request has settled the footer
 * @param shortHeader whether every row has one cell more than the header
 */
record RowChecks(
    List<String> header,
    boolean skipsRespelled,
    boolean comments,
    boolean numbered,
    boolean strayQuotes,
    @Nullable TotalsRow totals,
    boolean shortHeader)
    implements Serializable {
  /** {@code header} is its position among the rows, or -1. */
  static RowChecks of(FileHead head, DialectFit fit, int header, int width, Table options) {
    List<HeadRow> rows = fit.rows().subList(header + 1, fit.rows().size());
    Optional<HeadRow> names = header < 0 ? Optional.empty() : Optional.of(fit.rows().get(header));
    List<HeadRow> data =
        names
            .map(row -> row.cutTo(Math.min(width, row.width())).others(rows))
            .orElseGet(() -> rows.stream().filter(row -> row.fits(width)).toList());
    List<HeadRow> plain = data.stream().filter(row -> !row.first().startsWith("#")).toList();
    Optional<RepeatedHeaders> copies = options.repeatedHeaders();
    return new RowChecks(
        names
            .filter(row -> row.filled() > 0 && !copies.equals(Optional.of(RepeatedHeaders.KEEP)))
            .map(row -> List.copyOf((row.fits(width) ? row.cutTo(width) : row).cells()))
            .orElse(List.of()),
        copies.equals(Optional.of(RepeatedHeaders.SKIP)),
        options.comment().isEmpty() && 2 * plain.size() >= data.size(),
        CellKind.ofColumn(plain, 0) == CellKind.NUMBER,
        options.quote().isEmpty()
            && options.escape().isEmpty()
            && head.storage().unpacking() instanceof Compression,
        options.skipFooter().isEmpty() ? TotalsRow.of(data, options.decimalComma()) : null,
        names.isPresent()
            && rows.size() > 1
            && rows.stream().allMatch(row -> row.width() == names.get().width() + 1));
  }
}
