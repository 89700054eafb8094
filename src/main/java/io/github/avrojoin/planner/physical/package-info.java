/** Chooses the strategy, reducers and filters of a join from samples and the memory at hand. */
package io.github.avrojoin.planner.physical;
