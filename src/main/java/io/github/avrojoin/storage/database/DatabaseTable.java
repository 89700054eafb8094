package io.github.avrojoin.storage.database;

import io.github.avrojoin.common.fs.WorkFile;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.data.batch.BatchingSink;
import io.github.avrojoin.data.row.Column;
import io.github.avrojoin.data.row.Kind;
import io.github.avrojoin.data.row.Names;
import io.github.avrojoin.data.row.Records;
import io.github.avrojoin.data.row.Types;
import io.github.avrojoin.storage.format.BatchWriter;
import io.github.avrojoin.storage.format.FileFormat;
import io.github.avrojoin.storage.format.InputFile;
import io.github.avrojoin.storage.format.WriteSpec;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A table or query of a database, which jobs read from a local copy in Avro. They may read a table
 * several times and in many tasks, and so all see the same rows and none needs a password.
 *
 * <p>The copy has no rows until a plan has said which columns it needs. Then it has nulls in the
 * others.
 */
public final class DatabaseTable {
  private final Database database;
  private final Source source;
  private final String name;
  private final List<DatabaseColumn> columns;
  private final Schema schema;
  private final SortedSet<Integer> wanted = new TreeSet<>();
  private final Configuration conf;
  private WorkFile copy;
  private long rows;

  /** What the report and messages take for the table's format. */
  private record Product(DatabaseTable table) implements FileFormat {
    @Override
    public String name() {
      return displayName().toLowerCase(Locale.ROOT);
    }

    @Override
    public String displayName() {
      return table.database.product;
    }

    @Override
    public boolean takes(String option) {
      return option.matches("table|query")
          || (table.database instanceof SqliteDatabase
              && option.matches("infer-types|all-strings|decimal-comma|.*-format"));
    }
  }

  /**
   * @param asText the columns to read as the database's own text, as a user names them
   */
  DatabaseTable(
      Database database,
      Source source,
      String name,
      Set<String> asText,
      Path path,
      Configuration conf)
      throws SQLException, IOException {
    this.database = database;
    this.source = source;
    this.name = name;
    this.conf = conf;
    List<DatabaseColumn> described = new ArrayList<>(database.describe(source));
    if (described.isEmpty()) {
      throw Problem.invalid(name + " has no columns.");
    }
    List<String> names = distinctNames(described);
    for (String typed : asText) {
      int column = Names.find(typed, names);
      if (column >= 0 && Kind.of(described.get(column).type()) != Kind.BYTES) {
        described.set(column, described.get(column).asText());
      }
    }
    columns = described;
    schema =
        Records.of(
            "avrojoin.Row",
            IntStream.range(0, names.size())
                .mapToObj(
                    column ->
                        Column.of(names.get(column), Types.nullable(described.get(column).type())))
                .toList());
    WorkFileStream out = WorkFileStream.create(path, conf);
    writer(out, schema).close();
    copy = out.written();
  }

  private static List<String> distinctNames(List<DatabaseColumn> columns) {
    Set<String> taken =
        columns.stream().map(DatabaseColumn::name).collect(Collectors.toCollection(HashSet::new));
    Set<String> seen = new HashSet<>(Set.of(""));
    return columns.stream()
        .map(DatabaseColumn::name)
        .map(name -> seen.add(name) ? name : Names.claim(name.isEmpty() ? "column" : name, taken))
        .toList();
  }

  private static BatchWriter writer(OutputStream out, Schema schema) throws IOException {
    WriteSpec spec = WriteSpec.internal(schema);
    return spec.format().writer(new BufferedOutputStream(out, WorkFileStream.COPY_BYTES), spec);
  }

  /** The table that has this format, if it is a database's. */
  public static Optional<DatabaseTable> of(FileFormat format) {
    return format instanceof Product product ? Optional.of(product.table) : Optional.empty();
  }

  public String name() {
    return name;
  }

  public FileFormat format() {
    return new Product(this);
  }

  public InputFile file() {
    return new InputFile(name, copy.path(), copy.version(), Map.of());
  }

  /** How many rows have been fetched. */
  public long rows() {
    return rows;
  }

  public Set<String> untyped() {
    List<Column> named = Column.of(schema);
    return IntStream.range(0, columns.size())
        .filter(column -> columns.get(column).untyped())
        .mapToObj(column -> named.get(column).name())
        .collect(Collectors.toSet());
  }

  /** Asks for the values of some more columns. */
  public void want(Predicate<String> names) {
    Column.of(schema).stream()
        .filter(column -> names.test(column.name()))
        .forEach(column -> wanted.add(column.field().pos()));
  }

  void fetch(int limit) throws IOException {
    // SQL cannot select no column, even to count rows.
    if (wanted.isEmpty()) {
      wanted.add(0);
    }
    WorkFileStream out = WorkFileStream.create(copy.path(), conf);
    try (BatchWriter writer = writer(out, schema)) {
      BatchingSink batches =
          new BatchingSink(
              schema,
              batch -> {
                if (Thread.currentThread().isInterrupted()) {
                  throw new InterruptedIOException("it was stopped");
                }
                writer.accept(batch);
              });
      database.read(source, columns, wanted, limit, batches);
      batches.flush();
      rows = writer.rows();
    } catch (SQLException e) {
      throw Problem.failed("Cannot read " + name + ": " + Databases.reason(e)).because(e);
    } catch (Problem e) {
      throw Problem.badData(Message.of("In {}, {}", name, e.message())).because(e);
    }
    copy = out.written();
  }
}
