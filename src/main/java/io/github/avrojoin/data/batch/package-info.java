/**
 * Rows in batches of column vectors, the form in which every reader, operator and writer meets
 * them.
 */
package io.github.avrojoin.data.batch;
