package io.github.avrojoin.bench.data;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;

/** TPC-H's tables as Avro rows. */
final class Tpch {
  private Tpch() {}

  static <E extends TpchEntity> RowSource rows(TpchTable<E> table, double scale) {
    List<Schema.Field> fields =
        table.getColumns().stream()
            .map(column -> new Schema.Field(column.getColumnName(), type(column)))
            .toList();
    Schema schema = Schema.createRecord(table.getTableName(), null, "tpch", false, fields);
    return new RowSource(
        schema,
        part ->
            StreamSupport.stream(
                    table.createGenerator(scale, part + 1, RowSource.PARTS).spliterator(), false)
                .map(entity -> row(schema, table, entity)));
  }

  private static <E extends TpchEntity> GenericRecord row(
      Schema schema, TpchTable<E> table, E entity) {
    return RowSource.row(
        schema, table.getColumns().stream().map(column -> value(column, entity)).toArray());
  }

  private static Schema type(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> Schema.create(Schema.Type.LONG);
      case INTEGER -> Schema.create(Schema.Type.INT);
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case DOUBLE -> LogicalTypes.decimal(12, 2).addToSchema(Schema.create(Schema.Type.BYTES));
      case VARCHAR -> Schema.create(Schema.Type.STRING);
    };
  }

  private static <E extends TpchEntity> Object value(TpchColumn<E> column, E entity) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> column.getIdentifier(entity);
      case INTEGER -> column.getInteger(entity);
      case DATE -> column.getDate(entity);
      case DOUBLE ->
          ByteBuffer.wrap(
              BigInteger.valueOf(Math.round(column.getDouble(entity) * 100)).toByteArray());
      case VARCHAR -> column.getString(entity);
    };
  }
}
