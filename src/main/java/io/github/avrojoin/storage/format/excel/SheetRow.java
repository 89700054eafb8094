package io.github.avrojoin.storage.format.excel;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A row of a sheet.
 *
 * @param number counted from 1
 * @param cells from column A to the last that is not empty
 */
record SheetRow(int number, List<Cell> cells) {
  static SheetRow blank(int number) {
    return new SheetRow(number, new ArrayList<>());
  }

  Cell at(int column) {
    return column < cells.size() ? cells.get(column) : Cell.EMPTY;
  }

  boolean has(int column) {
    return !at(column).isEmpty();
  }

  void set(int column, Cell cell) {
    while (cells.size() <= column) {
      cells.add(Cell.EMPTY);
    }
    cells.set(column, cell);
    while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
      cells.remove(cells.size() - 1);
    }
  }

  boolean isBlank() {
    return cells.isEmpty();
  }

  int firstFilled() {
    return (int) cells.stream().takeWhile(Cell::isEmpty).count();
  }

  /** The columns in which it has a cell. */
  IntStream filled() {
    return IntStream.range(0, cells.size()).filter(this::has);
  }
}
