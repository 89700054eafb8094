package io.github.avrojoin.storage.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.storage.format.BatchWriter;
import io.github.avrojoin.storage.format.CombinedFile;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.FileMetrics;
import io.github.avrojoin.storage.format.Original;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.ReadableFormat;
import io.github.avrojoin.storage.format.SchemaDescriber;
import io.github.avrojoin.storage.format.StoredField;
import io.github.avrojoin.storage.format.TableFileFormat;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;

/** Parquet files. */
public final class ParquetFormat implements ReadableFormat, TableFileFormat {
  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public String displayName() {
    return "Parquet";
  }

  @Override
  public boolean recognizes(byte[] head, String name) {
    // A header of text may start so too, but has no control character. The first page's header has.
    String start = new String(head, ISO_8859_1);
    return start.matches("(?s)PAR[1E].*[\\x00-\\x08\\x0e-\\x1f].*")
        || (name.endsWith(".parquet")
            && ("PAR".startsWith(start) || start.matches("(?s)PAR[1E].*")));
  }

  @Override
  public Describer describer(ReadContext context) {
    return new SchemaDescriber(context, layouts(false));
  }

  @Override
  public Optional<SchemaDescriber.LayoutReader> layoutsWithFieldIds() {
    return Optional.of(layouts(true));
  }

  /** The files of a table mostly share one schema, which is converted once. */
  private static SchemaDescriber.LayoutReader layouts(boolean withFieldIds) {
    Map<List<Object>, Schema> schemas = new ConcurrentHashMap<>();
    Map<List<Object>, FooterDetails> details = new ConcurrentHashMap<>();
    return (file, in) ->
        ParquetLayout.read(
            file,
            in,
            metadata ->
                schemas.computeIfAbsent(
                    List.of(metadata.getSchema(), Footer.property(metadata, Footer.AVRO_SCHEMA)),
                    absent ->
                        withFieldIds ? AvroSchema.withFieldIds(metadata) : AvroSchema.of(metadata)),
            details);
  }

  @Override
  public void check(WriteSpec spec) {
    PageCodec.of(spec.codec());
    ParquetSchema.of(spec.schema());
  }

  @Override
  public BatchWriter writer(OutputStream out, WriteSpec spec) throws IOException {
    return new ParquetWriter(out, spec);
  }

  @Override
  public void combine(WriteSpec spec, CombinedFile target) throws IOException {
    ParquetWriter.combine(spec, target);
  }

  @Override
  public WriteSpec following(Original original, WriteSpec spec) {
    return TemplateBuilder.of(spec.schema(), original).map(spec::withTemplate).orElse(spec);
  }

  /** Each part ends a row group, and readers are slowed by small ones. */
  @Override
  public long partBytes() {
    return 16 << 20;
  }

  @Override
  public WriteSpec storing(List<StoredField> fields, WriteSpec spec) {
    return spec.withTemplate(TableFiles.template(fields, spec.schema()));
  }

  @Override
  public FileMetrics metrics(WorkFile file, Schema rows, Configuration conf) throws IOException {
    return TableFiles.metrics(file, rows, conf);
  }
}
