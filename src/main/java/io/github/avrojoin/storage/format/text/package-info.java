/** Delimited text and JSON Lines. */
package io.github.avrojoin.storage.format.text;
