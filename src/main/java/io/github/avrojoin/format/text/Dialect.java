package io.github.avrojoin.format.text;

import java.io.Serializable;

/**
 * What separates and encloses cells.
 *
 * @param quote one ASCII character, or empty for none
 */
record Dialect(String delimiter, String quote) implements Serializable {}
