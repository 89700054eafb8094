/** Tables: finding their files, describing them, cutting them into splits, and reading them. */
package io.github.avrojoin.storage.table;
