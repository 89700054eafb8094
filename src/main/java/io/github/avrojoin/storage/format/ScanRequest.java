package io.github.avrojoin.storage.format;

import io.github.avrojoin.data.key.ColumnRange;
import io.github.avrojoin.data.row.HiddenColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is wanted of a file. A reader skips as much else as it gains by skipping: the engine drops
 * the columns and rows that remain.
 *
 * @param columns positions in the file's schema, in ascending order
 * @param predicates which every wanted row meets; each names a column of the file's schema
 * @param hidden what is wanted beside the columns, if anything
 */
public record ScanRequest(
    List<Integer> columns, List<ColumnRange> predicates, @Nullable HiddenColumn hidden) {}
