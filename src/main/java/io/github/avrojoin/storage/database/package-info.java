/** Tables in databases: their names, their types, and one snapshot of their rows. */
package io.github.avrojoin.storage.database;
