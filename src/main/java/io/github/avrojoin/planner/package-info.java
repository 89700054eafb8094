/**
 * Turns a request into stages. {@code bind} resolves its names and types, which gives the tree of
 * stages in {@code logical}, and {@code physical} chooses how each join of that tree runs.
 */
package io.github.avrojoin.planner;
