package io.github.avrojoin.mapreduce.task;

import java.util.List;

/**
 * The slices that one mapper reads in one go.
 *
 * @param index its place in the order of the input
 */
public record Split(int index, List<InputSlice> slices) {}
