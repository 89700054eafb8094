package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.key.CellKey;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A column that both tables of a diff have, and how the cells of each side's payload are read.
 *
 * @param untyped whether both have it as untyped text
 */
public record ComparedColumn(
    String name, CellKey old, CellKey fresh, @Nullable Tolerance tolerance, boolean untyped)
    implements Serializable {}
