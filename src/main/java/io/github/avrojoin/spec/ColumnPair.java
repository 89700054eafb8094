package io.github.avrojoin.spec;

/**
 * Two columns that are compared.
 *
 * @param left the left side's column
 * @param right the right side's column
 */
public record ColumnPair(String left, String right) {}
