/** Reads ORC files. */
package io.github.avrojoin.format.orc;
