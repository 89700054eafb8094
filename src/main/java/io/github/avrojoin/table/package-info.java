/**
 * Tables: finding their files, describing them, cutting them into splits, and reading and writing
 * their rows.
 */
package io.github.avrojoin.table;
