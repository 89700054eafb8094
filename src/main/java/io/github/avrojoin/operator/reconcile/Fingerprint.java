package io.github.avrojoin.operator.reconcile;

import io.github.avrojoin.data.batch.Batch;
import io.github.avrojoin.data.batch.Flat;
import io.github.avrojoin.data.batch.Pieces;
import io.github.avrojoin.data.batch.Vector;
import io.github.avrojoin.data.key.CellKey;
import io.github.avrojoin.operator.transform.RowTransform;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;

/** Adds a last field of bytes, which are the same for rows whose cells are all equal. */
public record Fingerprint(Schema input, List<CellKey> cells, Schema output)
    implements RowTransform {
  @Override
  public Operator bind() {
    List<Function<Vector, Flat>> keys = cells.stream().map(cell -> cell.bind(input)).toList();
    Pieces pieces = new Pieces();
    Flat fingerprints = new Flat();
    Batch result = new Batch(output.getFields().size());
    return rows -> {
      pieces.reset(rows.size());
      for (int i = 0; i < cells.size(); i++) {
        pieces.add(keys.get(i).apply(rows.column(cells.get(i).field())));
      }
      result.reset(rows.size());
      for (int field = 0; field < rows.width(); field++) {
        result.set(field, rows.column(field));
      }
      result.set(rows.width(), pieces.concatenate(fingerprints));
      return result;
    };
  }
}
