package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.FileMetrics;
import io.github.avrojoin.storage.format.StoredField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.SchemaElement;

/**
 * The data files of a Delta or Iceberg table: the names and ids that its log wants in them, and the
 * statistics that it wants of them.
 */
final class TableFiles {
  private TableFiles() {}

  static Template template(List<StoredField> fields, Schema record) {
    List<SchemaElement> elements = new ArrayList<>();
    elements.add(new SchemaElement("table").setNum_children(fields.size()));
    addAll(fields, Types.parts(record), elements);
    return new Template(elements, Map.of(), null);
  }

  private static void addAll(
      List<StoredField> fields, List<Schema> types, List<SchemaElement> elements) {
    for (int i = 0; i < fields.size(); i++) {
      add(fields.get(i), types.get(i), elements);
    }
  }

  private static void add(StoredField field, Schema type, List<SchemaElement> elements) {
    SchemaElement element = ParquetSchema.ofField(field.name(), type).get(0);
    elements.add(field.id() < 0 ? element : element.setField_id(field.id()));
    Schema value = Types.valueType(type);
    List<Schema> parts = Types.parts(value);
    if (field.isMap()) {
      element.setConverted_type(ConvertedType.MAP).setLogicalType(LogicalType.MAP(new MapType()));
      elements.add(repeated("key_value", 2));
      // Avro's maps have keys of text, so any other is a list of entries.
      parts =
          Kind.of(value) == Kind.MAP
              ? List.of(Types.STRING, value.getValueType())
              : Types.parts(value.getElementType());
    } else if (Kind.of(value) == Kind.ARRAY) {
      elements.add(repeated("list", 1));
    } else if (field.bits() > 0) {
      element
          .setConverted_type(field.bits() == Byte.SIZE ? ConvertedType.INT_8 : ConvertedType.INT_16)
          .setLogicalType(LogicalType.INTEGER(new IntType((byte) field.bits(), true)));
    }
    addAll(field.parts(), parts, elements);
  }

  private static SchemaElement repeated(String name, int children) {
    return new SchemaElement(name)
        .setRepetition_type(FieldRepetitionType.REPEATED)
        .setNum_children(children);
  }

  static FileMetrics metrics(WorkFile written, Schema rows, Configuration conf) throws IOException {
    String name = WorkFile.nameOf(written.path());
    ParquetFile file;
    try (FSDataInputStream in = FileSystems.open(written.path(), written.version(), name, conf)) {
      file = new ParquetFile(Footer.read(name, written.length(), in), written.length());
    }
    Map<Integer, FileMetrics.OfColumn> columns = new HashMap<>();
    for (Schema.Field field : rows.getFields()) {
      ColumnStatistics.of(field.pos(), rows, file)
          .ifPresent(column -> columns.put(field.pos(), column.in(file.groups)));
    }
    return new FileMetrics(file.metadata.getNum_rows(), columns);
  }
}
