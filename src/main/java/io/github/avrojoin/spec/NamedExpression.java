package io.github.avrojoin.spec;

/**
 * A column that is computed.
 *
 * @param name the column's
 * @param expression in SQL, such as {@code qty * price} or {@code sum(amount)}
 */
public record NamedExpression(String name, String expression) {}
