/** Resolves the names and types of a request against its tables, and gives its stages. */
package io.github.avrojoin.planner.bind;
