/**
 * Delta and Iceberg tables. Their own libraries list a snapshot, and our readers read its files.
 */
package io.github.avrojoin.storage.lake;
