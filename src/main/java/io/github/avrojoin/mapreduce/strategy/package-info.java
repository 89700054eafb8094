/** The ways to run a join, and the jobs that convert and bucket a table. */
package io.github.avrojoin.mapreduce.strategy;
