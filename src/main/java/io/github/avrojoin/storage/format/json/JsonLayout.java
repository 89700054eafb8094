package io.github.avrojoin.storage.format.json;

import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.BatchReader;
import io.github.avrojoin.storage.format.Compression;
import io.github.avrojoin.storage.format.FileLayout;
import io.github.avrojoin.storage.format.RejectSink;
import io.github.avrojoin.storage.format.ScanRequest;
import io.github.avrojoin.storage.format.Slice;
import io.github.avrojoin.storage.format.StoredForm;
import io.github.avrojoin.storage.format.TextStyle;
import java.io.IOException;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;

/** How one file of JSON is read. */
final class JsonLayout implements FileLayout {
  private static final long serialVersionUID = 1L;

  private final Schema schema;
  private final Framing framing;
  private final ValueFormat valueFormat;

  /** Whether values of several kinds are read as text somewhere. */
  private final boolean mixed;

  /** What the table's rows hold. Only the driver knows it. */
  private final transient Shape shape;

  JsonLayout(Schema schema, Framing framing, ValueFormat valueFormat, boolean mixed, Shape shape) {
    this.schema = schema;
    this.framing = framing;
    this.valueFormat = valueFormat;
    this.mixed = mixed;
    this.shape = shape;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  Framing framing() {
    return framing;
  }

  ValueFormat valueFormat() {
    return valueFormat;
  }

  Shape shape() {
    return shape;
  }

  JsonLayout readAs(Schema other) {
    return new JsonLayout(other, framing, valueFormat, mixed, shape);
  }

  @Override
  public long dataStart() {
    return framing.start();
  }

  @Override
  public boolean splittable() {
    return framing.lines() && framing.compression() == Compression.NONE;
  }

  @Override
  public boolean readsBlocks() {
    return false;
  }

  @Override
  public BatchReader open(
      Slice slice, ScanRequest request, FSDataInputStream in, RejectSink rejects)
      throws IOException {
    return new JsonReader(slice, this, request.hidden(), in, rejects);
  }

  @Override
  public Map<String, String> facts() {
    return Map.of(
        "format",
        (framing.lines() ? "JSON Lines" : "JSON")
            + (framing.compression() == Compression.NONE
                ? ""
                : ", compressed with " + framing.compression().label()));
  }

  @Override
  public StoredForm storedForm() {
    String obstacle =
        !framing.lines()
            ? "it does not have one row on each line"
            : mixed
                ? "a column with values of mixed kinds would become text"
                : valueFormat.dateFormat() != null || valueFormat.timestampFormat() != null
                    ? "its times would lose their pattern"
                    : "";
    return StoredForm.text(
        "jsonl",
        new TextStyle(",", "", true, false, false, false, framing.crLf() ? "\r\n" : "\n"),
        framing.compression(),
        obstacle);
  }
}
