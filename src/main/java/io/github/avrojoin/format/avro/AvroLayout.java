package io.github.avrojoin.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.github.avrojoin.display.Display;
import io.github.avrojoin.format.Bucket;
import io.github.avrojoin.format.FileLayout;
import io.github.avrojoin.format.RejectSink;
import io.github.avrojoin.format.RowReader;
import io.github.avrojoin.format.ScanRequest;
import io.github.avrojoin.format.Slice;
import io.github.avrojoin.format.StoredForm;
import io.github.avrojoin.fs.FileSystems;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Limits;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.spec.Codec;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The header of an Avro container file.
 *
 * @param schema its schema as a record; a value that is none becomes the one column {@code value}
 * @param sync the marker after each block, in hex
 * @param bucket its place in a bucketed table
 */
record AvroLayout(Schema schema, String codec, String sync, long dataStart, @Nullable Bucket bucket)
    implements FileLayout {
  private static final int MOST_HEADER_BYTES = 64 << 20;

  /**
   * Reads the header. The files of a table mostly share one schema, which {@code schemas} lets them
   * parse once.
   */
  static AvroLayout read(String name, FSDataInputStream in, Map<String, Schema> schemas)
      throws IOException {
    Map<String, String> metadata = new HashMap<>();
    byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
    try {
      in.seek(DataFileConstants.MAGIC.length);
      BinaryDecoder decoder = DecoderFactory.get().directBinaryDecoder(in, null);
      for (long count = decoder.readMapStart(); count != 0; count = decoder.mapNext()) {
        for (long i = 0; i < count; i++) {
          metadata.put(readText(decoder), readText(decoder));
        }
      }
      decoder.readFixed(sync);
      String codec = metadata.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
      if (!BlockCodec.NAMES.contains(codec)) {
        throw Problem.invalid(
            name
                + " uses the Avro codec "
                + Display.quote(codec)
                + ". Known are "
                + Display.list(BlockCodec.NAMES)
                + ".");
      }
      Schema schema =
          schemas.computeIfAbsent(
              metadata.getOrDefault(DataFileConstants.SCHEMA, ""), json -> parse(name, json));
      return new AvroLayout(
          schema, codec, HexFormat.of().formatHex(sync), in.getPos(), Bucket.from(name, metadata));
    } catch (EOFException e) {
      throw Problem.badData(name + " is truncated: it ends within its Avro header.").because(e);
    } catch (InvalidNumberEncodingException
        | AvroRuntimeException
        | UnsupportedOperationException e) {
      throw Problem.badData(name + " has a corrupt Avro header: " + FileSystems.reason(e))
          .because(e);
    }
  }

  private static String readText(BinaryDecoder decoder) throws IOException {
    long size = decoder.readLong();
    if (size < 0 || size > MOST_HEADER_BYTES) {
      throw new AvroRuntimeException("an entry claims " + size + " bytes");
    }
    byte[] text = new byte[(int) size];
    decoder.readFixed(text);
    return new String(text, UTF_8);
  }

  private static Schema parse(String name, String json) {
    try {
      // Other writers allow names and defaults that Java refuses. Records mends them.
      Schema schema =
          new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(json);
      if (Types.isTooDeep(schema)) {
        throw Limits.tooDeep(name);
      }
      return schema.getType() == Schema.Type.RECORD
          ? Records.of(schema)
          : Records.of("avrojoin.Row", List.of(Column.of("value", schema)));
    } catch (Problem e) {
      throw e;
    } catch (RuntimeException e) {
      if (e.getCause() instanceof StreamConstraintsException) {
        throw Limits.tooDeep(name);
      }
      throw Problem.badData(
              name + " has an Avro schema that cannot be read: " + FileSystems.reason(e))
          .because(e);
    }
  }

  @Override
  public boolean splittable() {
    return true;
  }

  @Override
  public RowReader open(Slice slice, ScanRequest request, FSDataInputStream in, RejectSink rejects)
      throws IOException {
    // Every field has to be walked to find the next row, so nothing is gained by leaving one out.
    return new AvroReader(slice, this, in);
  }

  @Override
  public Map<String, String> facts() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "Avro, known by its first bytes");
    facts.put("codec", codec);
    facts.put("record", schema.getFullName());
    if (bucket != null) {
      facts.put("buckets", bucket.count() + ", by " + Display.list(bucket.columns()));
    }
    return facts;
  }

  @Override
  public StoredForm storedForm() {
    return StoredForm.binary(
        "avro",
        codec,
        Stream.of(Codec.values()).collect(Collectors.toMap(Display::of, known -> known)));
  }

  @Override
  public FileLayout withSchema(Schema given) {
    return new AvroLayout(given, codec, sync, dataStart, bucket);
  }
}
