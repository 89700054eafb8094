/** The files that one task writes. */
package io.github.avrojoin.storage.output;
