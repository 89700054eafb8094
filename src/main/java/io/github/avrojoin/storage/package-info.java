/**
 * Tables in and out. {@code table} finds and scans the files of a table, {@code lake} reads the
 * logs of Delta and Iceberg, {@code format} decodes and encodes files, {@code output} lays out a
 * result, and {@code publish} makes it visible.
 *
 * <p>A new format is a package under {@code format}, whose {@code FileFormat} is listed in {@code
 * META-INF/services}. One that is written also needs a name in {@code spec.Format}.
 */
package io.github.avrojoin.storage;
