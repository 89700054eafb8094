package io.github.avrojoin.storage.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.fs.WorkFileStream;
import io.github.avrojoin.common.problem.Message;
import io.github.avrojoin.common.problem.Problem;
import io.github.avrojoin.spec.DatabaseUrl;
import io.github.avrojoin.spec.Table;
import io.github.avrojoin.storage.format.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Paths;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * The databases that one request reads. Each has one transaction, so that all its tables come from
 * one snapshot.
 */
public final class Databases implements AutoCloseable {
  private static final byte[] SQLITE = "SQLite format 3\0".getBytes(UTF_8);

  @FunctionalInterface
  private interface Connector {
    Database connect() throws SQLException, IOException;
  }

  private final Supplier<java.nio.file.Path> folder;
  private final Configuration conf;

  /** By URL or by real path. */
  private final Map<Object, Database> databases = new HashMap<>();

  private final Map<List<Object>, DatabaseTable> tables = new LinkedHashMap<>();

  public Databases(Supplier<java.nio.file.Path> folder, Configuration conf) {
    this.folder = folder;
    this.conf = conf;
  }

  /** The table at the request's URL. {@code side} is "left", "right" or empty, for messages. */
  public DatabaseTable at(DatabaseUrl url, Table request, String side) throws IOException {
    return open(
        url, url.toString(), () -> Drivers.connect(url, conf.getClassLoader()), request, side);
  }

  /** The table in a file, if that is SQLite's. */
  public Optional<DatabaseTable> in(InputFile file, Table request, String side) throws IOException {
    Path real = FileSystems.real(file.path());
    // To close any descriptor of a file drops the locks that SQLite holds on it, so a known one is
    // not looked at again.
    if (!databases.containsKey(real)) {
      try (InputStream in = FileSystems.open(file.path(), file.version(), file.name(), conf)) {
        if (!Arrays.equals(in.readNBytes(SQLITE.length), SQLITE)) {
          return Optional.empty();
        }
      }
    }
    return Optional.of(
        open(
            real,
            file.name(),
            () -> SqliteDatabase.connect("jdbc:sqlite:" + local(file).toUri()),
            request,
            side));
  }

  private java.nio.file.Path local(InputFile file) throws IOException {
    if (FileSystems.isLocal(file.path())) {
      return FileSystems.local(file.path());
    }
    try (InputStream in = FileSystems.open(file.path(), file.version(), file.name(), conf)) {
      return FileSystems.local(
          WorkFileStream.copy(in, newPath("sqlite-" + databases.size()), conf).path());
    }
  }

  private Path newPath(String name) {
    return FileSystems.fromLocal(folder.get().resolve(name));
  }

  private DatabaseTable open(
      Object place, String shown, Connector connector, Table request, String side)
      throws IOException {
    Set<String> asText =
        request.types().keySet().stream()
            .filter(column -> "string".equalsIgnoreCase(request.types().get(column)))
            .collect(Collectors.toSet());
    List<Object> key = List.of(place, request.table(), request.query(), asText);
    DatabaseTable table = tables.get(key);
    if (table != null) {
      return table;
    }
    if (request.table().isPresent() && request.query().isPresent()) {
      throw Problem.invalid(Message.of("--table and --query do not go together."));
    }
    Source source = request.query().map(Source::ofQuery).orElse(null);
    String name = source == null ? shown : "the query on " + shown;
    try {
      Database database = databases.get(place);
      if (database == null) {
        database = connector.connect();
        databases.put(place, database);
        database.begin();
      }
      if (source == null) {
        TableName chosen =
            TableName.choose(
                request.table(), database.tables(), shown, Message.option("table", side));
        source = new Source(chosen.quoted(database.quoteMark()), false);
        name = chosen + " in " + shown;
      }
      table =
          new DatabaseTable(
              database,
              source,
              Display.visible(request.name().orElse(name)),
              asText,
              newPath("database-" + tables.size()),
              conf);
    } catch (SQLException e) {
      String text = "Cannot read " + name + ": " + reason(e);
      // The classes 08 and 57 are those of a connection that failed and of a server that is
      // shutting down.
      throw (String.valueOf(e.getSQLState()).matches("(08(?!004)|57).*")
              ? Problem.failed(text)
              : Problem.invalid(text))
          .because(e);
    }
    tables.put(key, table);
    return table;
  }

  /** A driver's message as the end of a sentence. */
  static String reason(SQLException failure) {
    String text =
        String.valueOf(failure.getMessage())
            .replaceFirst("^(\\(conn=-?\\d+\\)|ERROR:|FATAL:) *", "")
            .strip();
    return Display.visible(text.replaceAll("\\s*\n\\s*", "; ")) + (text.endsWith(".") ? "" : ".");
  }

  /**
   * Copies the wanted columns of all tables, and ends the transactions. The tables must then be
   * opened again.
   *
   * @param limit the most rows of each, or 0 for all
   * @return whether there are any tables
   */
  public boolean fetch(int limit) throws IOException {
    for (DatabaseTable table : tables.values()) {
      table.fetch(limit);
    }
    close();
    return !tables.isEmpty();
  }

  @Override
  public void close() {
    databases.values().forEach(Database::close);
  }

  /** The local file that a URL names, if any, which no output may replace. */
  public static Optional<Path> fileOf(DatabaseUrl url) {
    Matcher file =
        Pattern.compile("(?s)jdbc:(?:sqlite|duckdb):(?:file:)?([^:?;][^?;]*).*")
            .matcher(url.typed());
    return file.matches()
        ? Optional.of(FileSystems.fromLocal(Paths.get(file.group(1))))
        : Optional.empty();
  }
}
