package io.github.avrojoin.data.batch;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Positions in a batch, in any order and any number of times. {@link #ABSENT} stands for a row of
 * nulls.
 */
public final class Selection {
  public static final int ABSENT = -1;

  private int[] positions = {};
  private int size;
  private boolean hasAbsent;

  /**
   * Spans that lay side by side share their selection, and must go on doing so to be copied
   * together.
   */
  private final List<Selection> inner = new ArrayList<>();

  private final List<Selection> composed = new ArrayList<>();

  /**
   * Empties it, and gives an array with room for so many positions, for a loop that ends with
   * {@link #setSize}.
   */
  public int[] reset(int capacity) {
    if (positions.length < capacity) {
      positions = new int[capacity];
    }
    size = 0;
    hasAbsent = false;
    inner.clear();
    return positions;
  }

  public void setSize(int size, boolean hasAbsent) {
    this.size = size;
    this.hasAbsent = hasAbsent;
  }

  public void add(int position) {
    if (size == positions.length) {
      positions = Arrays.copyOf(positions, Math.max(16, 2 * size));
    }
    positions[size++] = position;
    hasAbsent |= position < 0;
  }

  public int size() {
    return size;
  }

  public int[] positions() {
    return positions;
  }

  public boolean hasAbsent() {
    return hasAbsent;
  }

  public boolean isAbsent(int row) {
    return positions[row] < 0;
  }

  /** Whether it has each of so many rows once, in order. */
  public boolean isAllOf(int rows) {
    if (size != rows) {
      return false;
    }
    int differences = 0;
    for (int i = 0; i < rows; i++) {
      differences |= positions[i] ^ i;
    }
    return differences == 0;
  }

  /**
   * The positions that these stand for, where they are those of rows that {@code first} has
   * selected.
   */
  Selection after(Selection first) {
    int known = inner.indexOf(first);
    if (known >= 0) {
      return composed.get(known);
    }
    if (composed.size() == inner.size()) {
      composed.add(new Selection());
    }
    Selection both = composed.get(inner.size());
    inner.add(first);
    int[] to = both.reset(size);
    int[] from = first.positions;
    for (int i = 0; i < size; i++) {
      to[i] = positions[i] < 0 ? ABSENT : from[positions[i]];
    }
    both.setSize(size, hasAbsent || first.hasAbsent);
    return both;
  }
}
