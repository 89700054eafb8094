/**
 * The two worked examples: classic reduce-side joins, written against the public API and the
 * classes generated from {@code schemas/}.
 */
package io.github.avrojoin.cli.example;
