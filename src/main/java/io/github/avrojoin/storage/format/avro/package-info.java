/** Avro container files. */
package io.github.avrojoin.storage.format.avro;
