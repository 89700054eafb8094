/** Learns about tables from their values: what two of them join on, and what each column holds. */
package io.github.avrojoin.command.discover;
