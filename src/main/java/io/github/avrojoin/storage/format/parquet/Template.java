package io.github.avrojoin.storage.format.parquet;

import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** The schema and the metadata that the footers of one output have. */
record Template(
    List<SchemaElement> elements, Map<String, String> properties, @Nullable ArrowSchema arrow)
    implements Serializable {
  static Template of(WriteSpec spec) {
    return spec.template() instanceof Template given
        ? given
        : new Template(
            ParquetSchema.of(spec.schema()),
            Map.of(Footer.AVRO_SCHEMA, Records.portable(spec.schema()).toString()),
            null);
  }

  Map<String, String> propertiesFor(List<RowGroup> groups) {
    long rows = groups.stream().mapToLong(RowGroup::getNum_rows).sum();
    Map<String, String> own = FooterProperties.withRows(properties, rows);
    if (arrow != null) {
      // Arrow believes its own copy of the metadata.
      ArrowSchema mended =
          new ArrowSchema(
              fitted(arrow.fields(), groups), FooterProperties.withRows(arrow.metadata(), rows));
      if (!ArrowSchema.in(properties).equals(Optional.of(mended))) {
        own.put(ArrowSchema.KEY, mended.encoded());
      }
    }
    return own;
  }

  /**
   * Arrow cannot read a list of a fixed size that is null or has another, so such a column becomes
   * a plain list.
   */
  private static List<ArrowField> fitted(List<ArrowField> fields, List<RowGroup> groups) {
    List<ArrowField> fitted = new ArrayList<>();
    int leaf = 0;
    for (ArrowField field : fields) {
      boolean fits = true;
      for (long entries : field.entriesPerRow()) {
        int column = leaf++;
        fits &=
            entries <= 1
                || groups.stream()
                    .allMatch(
                        group ->
                            column < group.getColumnsSize()
                                && group.getColumns().get(column).getMeta_data().getNum_values()
                                    == entries * group.getNum_rows());
      }
      fitted.add(fits ? field : field.withoutFixedLists());
    }
    return fitted;
  }
}
