/**
 * Joins tables with Avro and Hadoop MapReduce. The public API is {@link
 * io.github.avrojoin.AvroJoin} and the values in {@link io.github.avrojoin.spec}; every other
 * package is internal.
 *
 * <p>A request comes from {@code cli} or a program. {@code command} opens its tables, {@code
 * planner} turns it into stages, and {@code mapreduce} runs those as tasks. In a task, {@code
 * storage} reads a row into a batch of {@code data}, each {@code operator} in turn filters,
 * matches, groups or sorts it, and {@code storage} writes it. The output is published once every
 * check has passed.
 *
 * <p>Each folder uses only those after it: {@code cli}, this one, {@code command}, {@code
 * mapreduce}, {@code planner}, {@code storage}, {@code operator}, {@code data}, {@code common},
 * {@code spec}.
 */
package io.github.avrojoin;
