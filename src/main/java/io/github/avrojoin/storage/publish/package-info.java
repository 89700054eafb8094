/** Hidden staging folders, and the moves that make output appear whole or not at all. */
package io.github.avrojoin.storage.publish;
