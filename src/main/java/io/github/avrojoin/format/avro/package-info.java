/** Avro container files. */
package io.github.avrojoin.format.avro;
