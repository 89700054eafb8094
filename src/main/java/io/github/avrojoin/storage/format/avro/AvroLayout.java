package io.github.avrojoin.storage.format.avro;

import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Limits;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.spec.Codec;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.Bucket;
import io.github.avrojoin.storage.format.FileLayout;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.format.StoredForm;
import java.io.EOFException;
import java.io.IOException;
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

  /**
   * Reads the header. The files of a table mostly share one schema, which {@code schemas} lets them
   * parse once.
   */
  static AvroLayout read(String name, FSDataInputStream in, Map<String, Schema> schemas)
      throws IOException {

    byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
    try {
      Map<String, String> metadata = AvroHeader.read(in);
      in.readFully(sync);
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
          schemas.computeIfAbsent(AvroHeader.schemaIn(metadata), json -> parse(name, json));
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

  static Schema.Parser parser() {
    return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
  }

  static Schema parse(String name, String json) {
    try {
      // Other writers allow names and defaults that Java refuses. Records mends them.
      Schema schema = parser().parse(json);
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
  public BatchReader open(
      Slice slice, ScanRequest request, FSDataInputStream in, RejectSink rejects)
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
