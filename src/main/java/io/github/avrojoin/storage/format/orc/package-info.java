/** Reads ORC files. */
package io.github.avrojoin.storage.format.orc;
