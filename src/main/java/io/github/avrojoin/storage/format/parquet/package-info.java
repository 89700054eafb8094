/**
 * Parquet. Values go between pages and encoded rows directly, with no object for a row or a value.
 */
package io.github.avrojoin.storage.format.parquet;
