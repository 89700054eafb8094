package io.github.avrojoin.storage.format.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.display.Version;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** The metadata at the end of a file. */
final class Footer {
  static final byte[] MAGIC = "PAR1".getBytes(UTF_8);

  /** Not parquet-avro's key: that reader would take the schema for one that it mapped itself. */
  static final String AVRO_SCHEMA = "avrojoin.avro.schema";

  private static final int TAIL_BYTES = Integer.BYTES + MAGIC.length;
  private static final int MOST_BYTES = 256 << 20;

  private Footer() {}

  static FileMetaData read(String name, long length, FSDataInputStream in) throws IOException {
    byte[] tail = new byte[TAIL_BYTES];
    if (length >= MAGIC.length + TAIL_BYTES) {
      in.readFully(length - TAIL_BYTES, tail);
    }
    String magic = new String(tail, Integer.BYTES, MAGIC.length, ISO_8859_1);
    if (magic.equals("PARE")) {
      throw encrypted(name);
    }
    if (!magic.equals("PAR1")) {
      throw Problem.badData(
          name + " is truncated: it does not end in a Parquet footer. Copy or write it again.");
    }
    long size = ByteSlice.of(tail).takeLittleEndian(Integer.BYTES);
    if (size > Math.min(MOST_BYTES, length - MAGIC.length - TAIL_BYTES)) {
      throw corrupt(name, "it claims " + Display.size(size));
    }
    byte[] footer = new byte[(int) size];
    in.readFully(length - TAIL_BYTES - size, footer);
    FileMetaData metadata;
    try {
      metadata =
          Util.readFileMetaData(new ByteArrayInputStream(footer), Math.max(1 << 20, footer.length));
    } catch (IOException | RuntimeException e) {
      throw corrupt(name, FileSystems.reason(e)).because(e);
    }
    if (metadata.isSetEncryption_algorithm()) {
      throw encrypted(name);
    }
    return metadata;
  }

  private static Problem encrypted(String name) {
    return Problem.invalid(name + " is an encrypted Parquet file, which avrojoin does not read.");
  }

  static Problem corrupt(String name, String reason) {
    return Problem.badData(
        name + " has a corrupt Parquet footer: " + Display.visible(Display.cut(reason, 200)) + ".");
  }

  static Optional<String> property(FileMetaData metadata, String key) {
    return Optional.ofNullable(properties(metadata).get(key));
  }

  /** Where a chunk's first page lies. Some writers say 0 for a page that is not there. */
  static long start(ColumnMetaData chunk) {
    long dictionary = chunk.getDictionary_page_offset();
    long data = chunk.getData_page_offset();
    return dictionary > 0 && (dictionary < data || data <= 0) ? dictionary : data;
  }

  /** The offset by which a row group belongs to a slice. */
  static long start(RowGroup group, long fileLength) {
    long first = group.getColumns().isEmpty() ? 0 : start(group.getColumns().get(0).getMeta_data());
    return Math.max(MAGIC.length, Math.min(first, fileLength - 1));
  }

  static void write(Template template, List<RowGroup> groups, OutputStream out) throws IOException {
    List<SchemaElement> elements = template.elements();
    FileMetaData metadata =
        new FileMetaData(
            1, elements, groups.stream().mapToLong(RowGroup::getNum_rows).sum(), groups);
    // Readers trust the statistics of binary columns only from a writer whose name they can parse.
    metadata.setCreated_by("avrojoin version " + Version.text() + " (build 0)");
    template
        .propertiesFor(groups)
        .forEach(
            (key, value) -> metadata.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    elements.stream()
        .filter(SchemaElement::isSetType)
        .forEach(
            leaf -> metadata.addToColumn_orders(ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    ByteBuilder footer = new ByteBuilder();
    Util.writeFileMetaData(metadata, footer.asStream());
    footer.addLittleEndian(footer.length(), Integer.BYTES);
    footer.add(MAGIC);
    out.write(footer.array(), 0, footer.length());
  }

  static Map<String, String> properties(FileMetaData metadata) {
    Map<String, String> properties = new LinkedHashMap<>();
    Objects.requireNonNullElse(metadata.getKey_value_metadata(), List.<KeyValue>of())
        .forEach(
            entry ->
                properties.putIfAbsent(
                    entry.getKey(), Objects.requireNonNullElse(entry.getValue(), "")));
    return properties;
  }
}
