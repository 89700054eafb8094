/**
 * Checks a request against its tables, derives the result's schema, and chooses how each join runs.
 */
package io.github.avrojoin.plan;
