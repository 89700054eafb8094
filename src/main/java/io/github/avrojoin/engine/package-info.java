/**
 * Carries a request through: it opens the tables, runs the plan, falls back if it must, checks, and
 * publishes.
 */
package io.github.avrojoin.engine;
