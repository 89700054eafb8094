package io.github.avrojoin.format.parquet;

import io.github.avrojoin.format.WriteSpec;
import io.github.avrojoin.row.Records;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  Map<String, String> propertiesFor(long rows) {
    Map<String, String> own = FooterProperties.withRows(properties, rows);
    if (arrow != null) {
      // Arrow believes its own copy of the metadata.
      ArrowSchema mended =
          new ArrowSchema(arrow.fields(), FooterProperties.withRows(arrow.metadata(), rows));
      if (!ArrowSchema.in(properties).equals(Optional.of(mended))) {
        own.put(ArrowSchema.KEY, mended.encoded());
      }
    }
    return own;
  }
}
