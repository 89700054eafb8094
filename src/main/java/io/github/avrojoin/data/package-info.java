/**
 * Values, with no Hadoop and no files. {@code row} has types and Avro-encoded rows, {@code batch}
 * their columns as vectors, {@code value} parsing and conversion, {@code key} the bytes that keys
 * are compared by, and {@code expression} the language of filters and computed columns.
 */
package io.github.avrojoin.data;
