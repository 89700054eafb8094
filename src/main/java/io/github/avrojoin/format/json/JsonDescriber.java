package io.github.avrojoin.format.json;

import com.fasterxml.jackson.core.JsonParser;
import io.github.avrojoin.format.Compression;
import io.github.avrojoin.format.DataFile;
import io.github.avrojoin.format.Describer;
import io.github.avrojoin.format.InputFile;
import io.github.avrojoin.format.ReadContext;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.row.Records;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.value.ValueFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;

/** Finds the columns of a table of JSON. Without a schema, that takes a pass over every row. */
final class JsonDescriber implements Describer {
  private final ReadContext context;
  private final Shape shape = Shape.ofRows();
  private final Map<InputFile, Framing> framings = new LinkedHashMap<>();

  JsonDescriber(ReadContext context) {
    this.context = context;
  }

  @Override
  public boolean looksInParallel() {
    return context.options().schema().isPresent();
  }

  @Override
  public Runnable look(InputFile file, FSDataInputStream in) throws IOException {
    Compression compression = file.compression(in);
    Framing framing = Framing.of(compression, file.head(compression, in));
    if (context.options().schema().isEmpty()) {
      observe(file, in, compression, framing);
    }
    return () -> framings.put(file, framing);
  }

  private void observe(
      InputFile file, FSDataInputStream in, Compression compression, Framing framing)
      throws IOException {
    long length = file.version().length();
    try (InputStream text = file.unpack(compression, in)) {
      text.skipNBytes(framing.start());
      JsonRows rows = new JsonRows(file.name(), framing, text, framing.start(), true);
      while (rows.next()) {
        // A broken line is left for the job to report, and says nothing of the columns.
        if (rows.fault(JsonParser::skipChildren) == null) {
          rows.fault(shape::observe);
        }
        if (rows.count() % 100_000 == 0) {
          context
              .feedback()
              .progress("find the columns of " + file.name(), (double) in.getPos() / length);
        }
      }
    }
  }

  @Override
  public Description finish() {
    Schema base =
        context.options().schema().map(Records::of).orElseGet(() -> shape.record("avrojoin.Row"));
    List<Column> columns = new ArrayList<>(Column.of(base));
    Set<String> typesUsed = new HashSet<>();
    for (Map.Entry<String, String> given : context.options().types().entrySet()) {
      int place = Names.find(given.getKey(), Column.names(columns));
      if (place >= 0) {
        columns.set(
            place, columns.get(place).retyped(Types.nullable(Types.named(given.getValue()))));
        typesUsed.add(given.getKey());
      }
    }
    Schema schema = Records.like(base, columns);
    // A column of the schema that folders supply is not looked for in the rows.
    Schema stored =
        context.options().schema().isEmpty()
            ? schema
            : Records.like(
                schema,
                columns.stream()
                    .filter(column -> !context.fromFolders().contains(column.name()))
                    .toList());
    ValueFormat given = context.valueFormat();
    ValueFormat values =
        new ValueFormat(given.dateFormat(), given.timestampFormat(), null, false, given.side());
    boolean mixed = shape.isMixed();
    List<DataFile> files = new ArrayList<>();
    framings.forEach(
        (file, framing) -> files.add(file.with(new JsonLayout(stored, framing, values, mixed))));
    return new Description(files, schema, Set.of(), typesUsed);
  }
}
