/** Reads JSON. */
package io.github.avrojoin.storage.format.json;
