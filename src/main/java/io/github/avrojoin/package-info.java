/**
 * Joins tables with Avro and Hadoop MapReduce. The public API is {@link
 * io.github.avrojoin.AvroJoin} and the values in {@link io.github.avrojoin.spec}; every other
 * package is internal.
 */
package io.github.avrojoin;
