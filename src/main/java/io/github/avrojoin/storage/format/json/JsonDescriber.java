package io.github.avrojoin.storage.format.json;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.data.value.ValueFormat;
import io.github.avrojoin.storage.format.Compression;
import io.github.avrojoin.storage.format.DataFile;
import io.github.avrojoin.storage.format.Describer;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.ReadContext;
import io.github.avrojoin.storage.format.RowFault;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a table of JSON. Without a schema, that takes a pass over every row. */
final class JsonDescriber implements Describer {
  private final ReadContext context;
  private final Shape shape = Shape.ofRows();
  private final Map<InputFile, Framing> framings = new LinkedHashMap<>();

  /** The refusal of the first file that may be one row or hold many. */
  private @Nullable Problem envelope;

  /** Whether some file shows that the table's objects are its rows. */
  private boolean hasPlainRows;

  private @Nullable RowFault firstFault;
  private boolean hasGoodRow;

  JsonDescriber(ReadContext context) {
    this.context = context;
  }

  @Override
  public Runnable look(InputFile file, FSDataInputStream in) throws IOException {
    Compression compression = file.compression(in);
    Framing plain = Framing.of(compression, file.head(compression, in));
    Optional<String> path = context.options().rowsAt().filter(typed -> !typed.equals("."));
    Optional<Documents.Single> single;
    Framing framing;
    try (InputStream text = file.unpack(compression, in)) {
      text.skipNBytes(plain.start());
      single = path.isPresent() ? Optional.empty() : Documents.single(text);
      framing =
          path.isPresent()
              ? plain.unlined(Documents.arraysAt(path.get(), file.name(), text, plain.start()))
              : single.filter(Documents.Single::spansLines).isPresent()
                  ? plain.unlined(List.of())
                  : plain;
    } catch (IOException e) {
      if (compression == Compression.NONE) {
        throw e;
      }
      throw new RowFault(file.name(), 0, 0, compression.explain(e));
    }
    Optional<Problem> doubt = single.flatMap(object -> doubt(file, object));
    ShapePass pass = new ShapePass(file, in, framing, fraction -> progress(file, fraction));
    if (context.options().schema().isEmpty()) {
      try {
        pass.run();
      } catch (RowFault e) {
        // A document can be longer than a row may be.
        throw doubt.isPresent() ? doubt.get() : e;
      }
    }
    Shape own = pass.shape();
    boolean ownGoodRow = pass.hasGoodRow();
    RowFault ownFault = pass.firstFault();
    return () -> {
      shape.absorb(own);
      hasGoodRow |= ownGoodRow;
      firstFault = firstFault == null ? ownFault : firstFault;
      framings.put(file, framing);
      hasPlainRows |= single.isEmpty();
      envelope = envelope == null ? doubt.orElse(null) : envelope;
    };
  }

  /**
   * The refusal of an object around rows, unless its file's name or an option says that it is a
   * row.
   */
  private Optional<Problem> doubt(InputFile file, Documents.Single object) {
    List<String> declared =
        context.options().schema().map(schema -> Column.names(Column.of(schema))).orElse(List.of());
    if (context.options().rowsAt().isPresent()
        || (!object.spansLines()
            && file.name().matches("(?is).*\\.(jsonl|ndjson)(\\.\\w{2,7})?"))) {
      return Optional.empty();
    }
    return object.arrays().stream()
        .filter(array -> declared.stream().noneMatch(name -> (array + ".").startsWith(name + ".")))
        .findFirst()
        .map(
            array ->
                Problem.invalid(
                    Message.of(
                        "{} is one object around an array of objects, so it may be one row or hold"
                            + " many.\n"
                            + "Say --rows-at {} to read that array, or --rows-at . to read one"
                            + " row.{}",
                        Display.visible(file.name()),
                        Display.visible(array),
                        object.arrays().size() == 1
                            ? ""
                            : " Its arrays of objects: " + Display.list(object.arrays()) + ".")));
  }

  /** Several threads look at files, and the feedback need not allow that. */
  private synchronized void progress(InputFile file, double fraction) {
    context.feedback().progress("find the columns of " + file.name(), fraction);
  }

  @Override
  public Description finish() {
    if (envelope != null && !hasPlainRows) {
      throw envelope;
    }
    if (firstFault != null && !hasGoodRow) {
      throw firstFault.followedBy(Message.plain("The table has no row that can be read."));
    }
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
        (file, framing) ->
            files.add(file.with(new JsonLayout(stored, framing, values, mixed, shape))));
    return new Description(files, schema, Set.of(), typesUsed);
  }
}
