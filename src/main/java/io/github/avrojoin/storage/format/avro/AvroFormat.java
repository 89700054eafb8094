package io.github.avrojoin.storage.format.avro;

import io.github.avrojoin.storage.format.BatchWriter;
import io.github.avrojoin.storage.format.CombinedFile;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.ReadableFormat;
import io.github.avrojoin.storage.format.SchemaDescriber;
import io.github.avrojoin.storage.format.WritableFormat;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.hadoop.conf.Configuration;

/** Avro's container files. */
public final class AvroFormat implements ReadableFormat, WritableFormat {
  @Override
  public String name() {
    return "avro";
  }

  @Override
  public String displayName() {
    return "Avro";
  }

  @Override
  public boolean recognizes(byte[] head, String name) {
    byte[] magic = DataFileConstants.MAGIC;
    // A file that is too short to tell is a cut one if it is named so.
    return head.length < magic.length
        ? name.endsWith(".avro")
        : Arrays.equals(head, 0, magic.length, magic, 0, magic.length);
  }

  @Override
  public Describer describer(ReadContext context) {
    return new SchemaDescriber(context, layouts());
  }

  @Override
  public Optional<SchemaDescriber.LayoutReader> layoutsWithFieldIds() {
    return Optional.of(layouts());
  }

  private static SchemaDescriber.LayoutReader layouts() {
    Map<String, Schema> schemas = new ConcurrentHashMap<>();
    return (file, in) -> AvroLayout.read(file.name(), in, schemas);
  }

  @Override
  public BatchWriter writer(OutputStream out, WriteSpec spec) throws IOException {
    return new AvroWriter(out, spec);
  }

  @Override
  public void check(WriteSpec spec) {
    AvroHeader.schemaOf(spec);
  }

  @Override
  public void combine(WriteSpec spec, CombinedFile target) throws IOException {
    ByteArrayOutputStream header = new ByteArrayOutputStream();
    writer(header, spec).close();
    target.concatenate(header.toByteArray());
  }

  @Override
  public boolean storesBuckets() {
    return true;
  }

  @Override
  public Optional<Map<String, String>> sharedMetadata(List<DataFile> files, Configuration conf)
      throws IOException {
    return AvroHeader.sharedBy(files, conf);
  }
}
