/** Delimited text and JSON Lines. */
package io.github.avrojoin.format.text;
