/** Rows in Avro's binary encoding, and the schemas that describe them. Free of Hadoop. */
package io.github.avrojoin.data.row;
