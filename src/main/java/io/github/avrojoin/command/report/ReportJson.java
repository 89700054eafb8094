package io.github.avrojoin.command.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.spec.Report;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;

/** The report as JSON. Programs read it, so fields are only ever added. */
public final class ReportJson {
  private static final int VERSION = 1;
  private static final String WITHHELD = "(withheld, since it may quote a cell)";

  private final JsonGenerator json;

  private final boolean values;

  private ReportJson(JsonGenerator json, boolean values) {
    this.json = json;
    this.values = values;
  }

  /** A single join has its fields at the top; {@code asSteps} lists the joins in an array too. */
  public static byte[] of(Report report, boolean asSteps) throws IOException {
    return print(report, asSteps, true);
  }

  /** The same fields with no cell's value, for a report that travels with the data. */
  public static byte[] countsOf(Report report, boolean asSteps) throws IOException {
    return print(report, asSteps, false);
  }

  private static byte[] print(Report report, boolean asSteps, boolean values) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Separators spacing =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("");
    try (JsonGenerator json =
        new JsonFactory()
            .createGenerator(out)
            .setPrettyPrinter(new DefaultPrettyPrinter(spacing))) {
      new ReportJson(json, values).write(report, asSteps);
      json.writeRaw('\n');
    }
    return out.toByteArray();
  }

  private void write(Report report, boolean asSteps) throws IOException {
    json.writeStartObject();
    json.writeNumberField("version", VERSION);
    json.writeBooleanField("values_withheld", !values);
    json.writeNumberField("rows_read", report.rowsRead());
    json.writeNumberField("rows_rejected", report.rowsRejected());
    json.writeNumberField("rows_filtered", report.rowsFiltered());
    json.writeNumberField("rows_unnested", report.rowsUnnested());
    json.writeNumberField("rows_written", report.rowsWritten());
    writeSeconds(report.seconds());
    if (report.joins().size() == 1) {
      writeFields(report.joins().get(0));
    }
    if (asSteps || report.joins().size() > 1) {
      json.writeArrayFieldStart("joins");
      for (Report.Step step : report.joins()) {
        json.writeStartObject();
        json.writeStringField("table", step.table());
        writeFields(step);
        json.writeEndObject();
      }
      json.writeEndArray();
    }
    write(report.result());
    if (report.diff().isPresent()) {
      write(report.diff().get());
    }
    if (report.upsert().isPresent()) {
      write(report.upsert().get());
    }
    writeSentences("broken_expectations", report.brokenExpectations());
    writeSentences("warnings", report.warnings());
    write(report.request());
    json.writeArrayFieldStart("stages");
    for (Report.Stage stage : report.stages()) {
      json.writeStartObject();
      json.writeStringField("name", stage.name());
      writeSeconds(stage.seconds());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void write(Report.Differences diff) throws IOException {
    json.writeObjectFieldStart("diff");
    json.writeNumberField("same", diff.same());
    json.writeNumberField("added", diff.added());
    json.writeNumberField("removed", diff.removed());
    json.writeNumberField("changed", diff.changed());
    json.writeObjectFieldStart("columns");
    for (Report.ChangedColumn column : diff.columns()) {
      json.writeNumberField(column.name(), column.cells());
    }
    json.writeEndObject();
    writeTexts("only_old", diff.onlyOld());
    writeTexts("only_new", diff.onlyNew());
    json.writeArrayFieldStart("samples");
    for (Report.ChangedColumn column : diff.columns()) {
      for (Report.ChangedCell cell : shown(column.samples())) {
        json.writeStartObject();
        json.writeStringField("column", column.name());
        json.writeStringField("key", cell.key());
        json.writeStringField("old", cell.oldValue().orElse(null));
        json.writeStringField("new", cell.newValue().orElse(null));
        json.writeEndObject();
      }
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void write(Report.Changes upsert) throws IOException {
    json.writeObjectFieldStart("upsert");
    json.writeNumberField("inserted", upsert.inserted());
    json.writeNumberField("updated", upsert.updated());
    json.writeNumberField("unchanged", upsert.unchanged());
    json.writeNumberField("deleted", upsert.deleted());
    json.writeNumberField("stale", upsert.stale());
    json.writeNumberField("superseded", upsert.superseded());
    json.writeNumberField("absent", upsert.absent());
    json.writeNumberField("missing", upsert.missing());
    json.writeEndObject();
  }

  private void write(Report.Result result) throws IOException {
    json.writeObjectFieldStart("result");
    json.writeNumberField("joined", result.joined());
    json.writeNumberField("filtered", result.filtered());
    json.writeArrayFieldStart("steps");
    for (Report.Shaping step : result.steps()) {
      json.writeStartObject();
      json.writeStringField("name", step.name());
      json.writeNumberField("rows_in", step.rowsIn());
      json.writeNumberField("rows_out", step.rowsOut());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void write(Report.Request request) throws IOException {
    json.writeObjectFieldStart("request");
    json.writeStringField("command", request.command());
    json.writeStringField("version", request.version());
    json.writeArrayFieldStart("tables");
    for (Report.Input table : request.tables()) {
      json.writeStartObject();
      writeTexts("paths", table.paths());
      json.writeStringField("format", table.format());
      writeSentences("conditions", table.conditions());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("keys");
    for (List<String> keys : request.keys()) {
      json.writeArray(keys.toArray(String[]::new), 0, keys.size());
    }
    json.writeEndArray();
    json.writeStringField("output", request.output());
    json.writeEndObject();
  }

  private void writeFields(Report.Step step) throws IOException {
    json.writeStringField("type", Display.of(step.type()));
    json.writeObjectFieldStart("plan");
    json.writeStringField("strategy", Display.of(step.plan().strategy()));
    json.writeStringField("reason", String.join("; ", step.plan().reasons()));
    json.writeEndObject();
    json.writeObjectFieldStart("shuffle");
    json.writeNumberField("bytes", step.plan().shuffledBytes());
    json.writeFieldName("reducer_rows");
    json.writeArray(
        step.plan().reducerRows().stream().mapToLong(Long::longValue).toArray(),
        0,
        step.plan().reducerRows().size());
    json.writeEndObject();
    write("left", step.left());
    write("right", step.right());
    writeSentences("hints", step.hints());
  }

  private void write(String side, Report.Counts counts) throws IOException {
    json.writeObjectFieldStart(side);
    json.writeStringField("name", counts.name());
    json.writeNumberField("rows", counts.rows());
    json.writeNumberField("matched", counts.matched());
    json.writeNumberField("unmatched", counts.unmatched());
    json.writeNumberField("null_keys", counts.nullKeys());
    json.writeNumberField("rejected", counts.rejected());
    json.writeNumberField("filtered", counts.filtered());
    json.writeNumberField("superseded", counts.superseded());
    json.writeNumberField("unnested", counts.unnested());
    json.writeArrayFieldStart("repeated_keys");
    for (Report.KeyCount key : shown(counts.repeatedKeys())) {
      json.writeStartObject();
      json.writeStringField("key", key.key());
      json.writeNumberField("rows", key.rows());
      json.writeBooleanField("exact", key.exact());
      json.writeEndObject();
    }
    json.writeEndArray();
    writeTexts("unmatched_keys", shown(counts.unmatchedKeys()));
    json.writeEndObject();
  }

  private void writeTexts(String name, List<String> texts) throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }

  private void writeSeconds(double seconds) throws IOException {
    json.writeNumberField("seconds", Math.round(seconds * 1000) / 1000.0);
  }

  private <T> List<T> shown(List<T> cells) {
    return values ? cells : List.of();
  }

  /** Where they are withheld each leaves a mark, so that a program can still count them. */
  private void writeSentences(String name, List<String> sentences) throws IOException {
    writeTexts(name, values ? sentences : Collections.nCopies(sentences.size(), WITHHELD));
  }
}
