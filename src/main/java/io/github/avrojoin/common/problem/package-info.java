/** Faults and warnings as values, which each caller words in its own terms. */
package io.github.avrojoin.common.problem;
