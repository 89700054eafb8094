/**
 * Work on rows, with no Hadoop and no files but those that a sort spills to. {@code transform}
 * filters and computes, {@code match} joins, {@code group} totals, {@code sort} orders, {@code
 * reconcile} compares and upserts, and {@code stats} counts and samples.
 *
 * <p>A new aggregate is an {@code Accumulator} in {@code group}, with a name in {@code
 * Aggregate.Function}.
 */
package io.github.avrojoin.operator;
