package io.github.avrojoin.storage.format.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.ByteBuilder;
import io.github.avrojoin.data.row.ByteSlice;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.storage.format.Bucket;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * The metadata at the start of a container file. Values are bytes, and are held here as Latin-1.
 */
public final class AvroHeader {
  private static final int MOST_ENTRY_BYTES = 64 << 20;

  private AvroHeader() {}

  /** Leaves the stream at the sync marker. */
  static Map<String, String> read(FSDataInputStream in) throws IOException {
    Map<String, String> metadata = new LinkedHashMap<>();
    in.seek(DataFileConstants.MAGIC.length);
    BinaryDecoder decoder = DecoderFactory.get().directBinaryDecoder(in, null);
    for (long count = decoder.readMapStart(); count != 0; count = decoder.mapNext()) {
      for (long i = 0; i < count; i++) {
        metadata.put(readEntry(decoder), readEntry(decoder));
      }
    }
    return metadata;
  }

  private static String readEntry(BinaryDecoder decoder) throws IOException {
    long size = decoder.readLong();
    if (size < 0 || size > MOST_ENTRY_BYTES) {
      throw new AvroRuntimeException("an entry claims " + size + " bytes");
    }
    byte[] bytes = new byte[(int) size];
    decoder.readFixed(bytes);
    return new String(bytes, ISO_8859_1);
  }

  static String schemaIn(Map<String, String> metadata) {
    return new String(
        metadata.getOrDefault(DataFileConstants.SCHEMA, "").getBytes(ISO_8859_1), UTF_8);
  }

  /**
   * What a new version of these files must keep; empty if they differ in it. Schemas that differ
   * are merged instead.
   */
  public static Optional<Map<String, String>> sharedBy(List<DataFile> files, Configuration conf)
      throws IOException {
    Set<Map<String, String>> entries = new HashSet<>();
    Set<String> schemas = new HashSet<>();
    for (DataFile file : files) {
      try (FSDataInputStream in = file.open(conf)) {
        Map<String, String> metadata = read(in);
        schemas.add(metadata.remove(DataFileConstants.SCHEMA));
        metadata
            .keySet()
            .removeIf(
                key -> key.equals(DataFileConstants.CODEC) || key.startsWith("avrojoin.bucket."));
        entries.add(metadata);
      }
    }
    if (entries.size() != 1) {
      return Optional.empty();
    }
    Map<String, String> shared = new LinkedHashMap<>(entries.iterator().next());
    if (schemas.size() == 1) {
      shared.put(DataFileConstants.SCHEMA, schemas.iterator().next());
    }
    return Optional.of(shared);
  }

  /** The schema as it was stored, unless the columns have changed. */
  static String schemaOf(WriteSpec spec) {
    String stored = schemaIn(spec.avroMetadata());
    if (!stored.isEmpty()) {
      Schema read = AvroLayout.parse("The base", stored);
      if (read.equals(spec.schema())) {
        return stored;
      }
      if (!read.equals(AvroLayout.parser().parse(stored))) {
        throw Problem.invalid(
            Message.of(
                "--in-place cannot change the columns of this table: its schema is no record, or"
                    + " has names that Avro does not allow. Write to another path with -o."));
      }
    }
    return Records.portable(spec.schema()).toString();
  }

  /** All that precedes the first block. */
  static byte[] of(WriteSpec spec, byte[] marker) {
    Map<String, String> metadata = new LinkedHashMap<>(spec.avroMetadata());
    metadata.put(DataFileConstants.SCHEMA, new String(schemaOf(spec).getBytes(UTF_8), ISO_8859_1));
    metadata.put(DataFileConstants.CODEC, Display.of(spec.codec()));
    Bucket bucket = spec.bucket();
    if (bucket != null) {
      metadata.putAll(new TreeMap<>(bucket.metadata()));
    }
    ByteBuilder header = new ByteBuilder();
    header.add(DataFileConstants.MAGIC);
    header.addLong(metadata.size());
    metadata.forEach(
        (key, value) ->
            Stream.of(key, value)
                .forEach(text -> ByteSlice.of(text.getBytes(ISO_8859_1)).copySizedTo(header)));
    header.addLong(0);
    header.add(marker);
    return header.toArray();
  }
}
