package io.github.avrojoin.storage.format.text;

import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.value.Numbers;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * One of the first rows of a file that are not blank, as one dialect cuts it.
 *
 * @param cells none if its quoting is broken
 * @param quoted which of them stand in quotes
 * @param end the offset after it
 * @param lines the number of lines up to its end
 * @param afterBlank whether a blank row stands before it
 */
record HeadRow(
    List<String> cells,
    BitSet quoted,
    long end,
    long firstLine,
    long lines,
    boolean afterBlank,
    boolean strayQuote) {
  int width() {
    return cells.size();
  }

  /** Its first cell; empty if it has none. */
  String first() {
    return cells.isEmpty() ? "" : cells.get(0);
  }

  HeadRow cutTo(int width) {
    return new HeadRow(
        cells.subList(0, width),
        quoted.get(0, width),
        end,
        firstLine,
        lines,
        afterBlank,
        strayQuote);
  }

  boolean fits(int width) {
    return width() == width || (width() == width + 1 && cells.get(width).isEmpty());
  }

  boolean hasSpaceBeforeEachCell() {
    return width() > 1 && cells.stream().skip(1).allMatch(cell -> cell.startsWith(" "));
  }

  boolean hasSpaceBeforeACell() {
    return cells.stream().skip(1).anyMatch(cell -> cell.startsWith(" "));
  }

  long filled() {
    return cells.stream().filter(cell -> !cell.isBlank()).count();
  }

  long numbers() {
    return cells.stream()
        .filter(cell -> Numbers.isPlain(ByteSlice.of(cell.strip().replace(',', '.'))))
        .count();
  }

  /** How many of these names are among its cells. */
  long naming(List<String> names) {
    Set<String> own =
        names.isEmpty() ? Set.of() : cells.stream().map(Names::loose).collect(Collectors.toSet());
    return names.stream().filter(name -> own.contains(Names.loose(name))).count();
  }

  /** Whether it has this cell outside quotes. */
  boolean hasBare(String cell) {
    return IntStream.range(0, width())
        .anyMatch(at -> !quoted.get(at) && cells.get(at).equals(cell));
  }

  /** Those of some rows that have its width, and are not this header again. */
  List<HeadRow> others(List<HeadRow> rows) {
    return rows.stream().filter(row -> row.fits(width()) && !row.hasNamesOf(this)).toList();
  }

  /** Whether it has the cells of a header, in any order and letter case. */
  boolean hasNamesOf(HeadRow header) {
    return fits(header.width())
        && header.cells.stream().anyMatch(name -> name.strip().equalsIgnoreCase(first().strip()))
        && new HashSet<>(folded(cells.subList(0, header.width())))
            .equals(new HashSet<>(folded(header.cells)));
  }

  static List<String> folded(List<String> cells) {
    return cells.stream().map(cell -> cell.strip().toLowerCase(Locale.ROOT)).toList();
  }
}
