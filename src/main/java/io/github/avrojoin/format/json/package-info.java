/** Reads JSON. */
package io.github.avrojoin.format.json;
