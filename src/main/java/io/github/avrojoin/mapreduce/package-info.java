/**
 * Runs a plan, on threads or as Hadoop jobs. {@code strategy} has the ways to run a stage, {@code
 * job} starts their tasks, {@code task} is what runs in one, and {@code shuffle} carries rows
 * between them.
 *
 * <p>A new join strategy is a {@code JoinStrategy} in {@code strategy}, with a name in {@code
 * spec.Strategy} and a rule for choosing it in {@code planner.physical}.
 */
package io.github.avrojoin.mapreduce;
