package io.github.avrojoin.operator.group;

import io.github.avrojoin.data.row.ByteSlice;

/**
 * One group of a table whose rows have all come.
 *
 * @param number its place in the arrays of the accumulators
 * @param rows how many rows it stands for
 */
record Group(int number, ByteSlice key, long rows) {}
