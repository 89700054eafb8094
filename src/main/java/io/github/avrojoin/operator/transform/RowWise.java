package io.github.avrojoin.operator.transform;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.EncodedRows;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.RowEncoder;
import io.github.avrojoin.data.batch.Selection;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Row;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;

/** Operators that build each row from the whole of an encoded one. */
public final class RowWise {
  private RowWise() {}

  public static RowTransform.Operator mapping(
      Schema input, Schema output, UnaryOperator<Row> function) {
    RowEncoder encoder = new RowEncoder(input);
    EncodedRows spans = new EncodedRows(output);
    Row row = new Row(input);
    ByteSlice view = new ByteSlice();
    Flat results = new Flat();
    return rows -> {
      Flat encoded = encoder.encode(rows);
      results.reset(rows.size(), false);
      for (int i = 0; i < rows.size(); i++) {
        results.setBytes(i, function.apply(row.wrap(encoded.get(i, view))).bytes());
      }
      return spans.of(results);
    };
  }

  public static RowTransform.Operator filtering(Schema input, Predicate<Row> test) {
    RowEncoder encoder = new RowEncoder(input);
    Row row = new Row(input);
    ByteSlice view = new ByteSlice();
    Selection kept = new Selection();
    Batch result = new Batch(input.getFields().size());
    return rows -> {
      Flat encoded = encoder.encode(rows);
      kept.reset(0);
      for (int i = 0; i < rows.size(); i++) {
        if (test.test(row.wrap(encoded.get(i, view)))) {
          kept.add(i);
        }
      }
      return result.select(rows, kept);
    };
  }
}
