package io.github.avrojoin.table;

import io.github.avrojoin.format.DataFile;
import io.github.avrojoin.format.RowWarning;
import io.github.avrojoin.key.Condition;
import io.github.avrojoin.problem.Message;
import io.github.avrojoin.problem.Problem;
import io.github.avrojoin.row.Bytes;
import io.github.avrojoin.row.Column;
import io.github.avrojoin.row.Encodings;
import io.github.avrojoin.row.Kind;
import io.github.avrojoin.row.Names;
import io.github.avrojoin.row.Recoder;
import io.github.avrojoin.row.Resolution;
import io.github.avrojoin.row.Row;
import io.github.avrojoin.row.SchemaMerge;
import io.github.avrojoin.row.Span;
import io.github.avrojoin.row.Splice;
import io.github.avrojoin.row.Types;
import io.github.avrojoin.value.BadValueException;
import io.github.avrojoin.value.Parsers;
import io.github.avrojoin.value.Spelling;
import io.github.avrojoin.words.Words;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.avro.Schema;

/**
 * What a task needs to turn the rows of any file of a table into the table's own.
 *
 * @param untyped the text columns that no type was given for
 */
public record Scan(
    Schema schema, Set<String> untyped, Spelling spelling, List<Condition> conditions)
    implements Serializable {
  /** The test of all conditions, for one thread. */
  Predicate<Row> filter(Consumer<RowWarning> warnings) {
    List<String> names = Column.names(Column.of(schema));
    return conditions.stream()
        .map(
            condition -> {
              int field = Names.find(condition.column(), names);
              return condition.compile(
                  schema,
                  field,
                  untyped.contains(names.get(field)),
                  spelling,
                  message -> warnings.accept(new RowWarning(condition.toString(), 0, message)));
            })
        .reduce(Predicate::and)
        .orElse(row -> true);
  }

  /** Reorders, converts and fills in the fields of a file whose schema is not the table's. */
  Optional<Splice> adapter(DataFile file, Consumer<RowWarning> warnings) {
    Schema stored = file.layout().schema();
    if (Encodings.prefix(stored, schema).isPresent()) {
      return Optional.empty();
    }
    List<Column> own = Column.of(schema);
    List<Column> theirs = Column.of(stored);
    Splice.Builder splice =
        new Splice.Builder(stored, stored, (from, to) -> recoder(from, to, warnings));
    for (Column column : own) {
      int field = SchemaMerge.find(column, own, theirs);
      String folderValue = file.partition().get(column.name());
      if (field >= 0) {
        splice.first(field, column.type());
      } else if (folderValue != null) {
        splice.constant(encode(column, folderValue));
      } else if (column.field().hasDefaultValue() || column.type().isNullable()) {
        splice.constant(Resolution.encodedDefault(column.field()));
      } else {
        throw Problem.badData(
            file.name()
                + " has no value for the column "
                + Words.quote(column.name())
                + ", whose type allows no null.");
      }
    }
    return Optional.of(splice.build());
  }

  /** Avro promotes a long to a double even where that changes it. */
  private static Recoder recoder(Schema from, Schema to, Consumer<RowWarning> warnings) {
    Recoder resolution = new Resolution(from, to);
    if (Kind.of(Types.valueType(from)) != Kind.LONG
        || Kind.of(Types.valueType(to)) != Kind.DOUBLE) {
      return resolution;
    }
    Span in = new Span();
    AtomicBoolean warned = new AtomicBoolean();
    return (value, out) -> {
      in.set(value);
      boolean isNull = from.isUnion() && from.getTypes().get(in.takeInt()).isNullable();
      long whole = isNull ? 0 : in.takeLong();
      if ((long) (double) whole != whole && !warned.getAndSet(true)) {
        warnings.accept(
            new RowWarning(
                "rounded",
                0,
                Message.of(
                    "the long {} is rounded, since its column is a double in the table. To keep it,"
                        + " give the field the type [\"long\", \"double\"] with --schema.",
                    whole)));
      }
      resolution.recode(value, out);
    };
  }

  static byte[] encode(Column column, String folderValue) {
    Bytes encoded = new Bytes();
    try {
      Parsers.of(column.type(), Spelling.PLAIN).parse(Span.of(folderValue), encoded);
    } catch (BadValueException e) {
      throw Problem.badData(
              Message.of(
                  "In the folder {}, {} {}.",
                  PartitionFolders.name(column.name(), folderValue),
                  Words.quote(folderValue),
                  e.predicate()))
          .because(e);
    }
    return encoded.toArray();
  }
}
