/** Exact counts of a join's rows, and bounded samples of its keys. Free of Hadoop. */
package io.github.avrojoin.operator.stats;
