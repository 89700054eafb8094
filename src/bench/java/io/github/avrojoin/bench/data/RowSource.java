package io.github.avrojoin.bench.data;

import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/** The rows of a table, the same on every run, in parts that can be generated in parallel. */
record RowSource(Schema schema, IntFunction<Stream<GenericRecord>> part) {
  static final int PARTS = 8;

  static GenericRecord row(Schema schema, Object... values) {
    GenericRecord row = new GenericData.Record(schema);
    for (int i = 0; i < values.length; i++) {
      row.put(i, values[i]);
    }
    return row;
  }

  RowSource filter(Predicate<GenericRecord> keep) {
    return new RowSource(schema, index -> part.apply(index).filter(keep));
  }

  RowSource map(UnaryOperator<GenericRecord> change) {
    return new RowSource(schema, index -> part.apply(index).map(change));
  }
}
