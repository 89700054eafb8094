package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.key.CellKey;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.Row;
import io.github.avrojoin.operator.transform.RowTransform;
import io.github.avrojoin.operator.transform.RowWise;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.avro.Schema;

/** Adds a last field of bytes, which are the same for rows whose cells are all equal. */
public record Fingerprint(Schema input, List<CellKey> cells, Schema output)
    implements RowTransform {
  @Override
  public Operator bind() {
    List<BiConsumer<Row, ByteBuilder>> keys = cells.stream().map(cell -> cell.bind(input)).toList();
    ByteBuilder fingerprint = new ByteBuilder();
    ByteBuilder bytes = new ByteBuilder();
    Row result = new Row(output);
    return RowWise.mapping(
        input,
        output,
        row -> {
          fingerprint.clear();
          keys.forEach(key -> key.accept(row, fingerprint));
          bytes.clear();
          row.bytes().copyTo(bytes);
          fingerprint.slice().copySizedTo(bytes);
          return result.wrap(bytes.slice());
        });
  }
}
