package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.ByteBuilder;
import java.io.IOException;

/** Takes one value off the columns below it, and appends it in Avro's encoding. */
@FunctionalInterface
interface Assembler {
  void read(ByteBuilder out) throws IOException;
}
