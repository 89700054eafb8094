package io.github.avrojoin.format.text;

import io.github.avrojoin.row.ByteSlice;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.value.Numbers;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One of the first rows of a file that are not blank, as one dialect cuts it.
 *
 * @param cells none if its quoting is broken
 * @param bytes its length
 * @param end the offset after it
 * @param lines the number of lines up to its end
 * @param afterBlank whether a blank row stands before it
 */
record HeadRow(
    List<String> cells, int bytes, long end, long lines, boolean afterBlank, boolean strayQuote) {
  int width() {
    return cells.size();
  }

  /** Its first cell; empty if it has none. */
  String first() {
    return cells.isEmpty() ? "" : cells.get(0);
  }

  HeadRow cutTo(int width) {
    return new HeadRow(cells.subList(0, width), bytes, end, lines, afterBlank, strayQuote);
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
}
