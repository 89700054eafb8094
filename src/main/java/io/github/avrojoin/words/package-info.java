/** The wording of messages, which every layer shares. */
package io.github.avrojoin.words;
