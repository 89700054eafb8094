package io.github.avrojoin.storage.lake;

import io.github.avrojoin.common.display.Display;
import io.github.avrojoin.common.fs.FileSystems;
import io.github.avrojoin.common.option.OptionValues;
import io.github.avrojoin.common.problem.Problem;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.jdbc.JdbcClientPool;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.jspecify.annotations.Nullable;

/**
 * A REST or JDBC catalog, by a file of Iceberg's catalog properties. Only the driver talks to it,
 * so no job holds its secrets.
 */
final class IcebergCatalog {
  private static final Pattern SECRET_KEY =
      Pattern.compile(
          "(?i)password|secret|token$|credential$|key$|key-id$|^header\\..*(auth|cookie)");
  private static final Pattern SECRET_IN_URI =
      Pattern.compile("(?i)(?<=//)[^/:@]*:(.*)@|(?:password|pwd|secret|token|key)\\w*=([^&;]*)");

  private final String file;
  private final Map<String, String> properties = new HashMap<>();
  private final Configuration conf;
  private final IcebergFiles files;
  private @Nullable Catalog connected;
  private @Nullable Closeable connection;

  IcebergCatalog(String file, Configuration conf) {
    this.file = file;
    this.conf = conf;
    files = new IcebergFiles(conf);
    Properties given = new Properties();
    try {
      given.load(new StringReader(OptionValues.text(file)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    given.stringPropertyNames().forEach(key -> properties.put(key, given.getProperty(key).strip()));
  }

  private String uri() {
    return properties.getOrDefault(CatalogProperties.URI, "");
  }

  private boolean isJdbc() {
    return uri().startsWith("jdbc:");
  }

  /** {@code mayCreate} lets a JDBC catalog make its own tables in a new database. */
  private Catalog catalog(boolean mayCreate) throws IOException {
    if (connected == null) {
      String type =
          properties.getOrDefault(
              "type", properties.getOrDefault(CatalogProperties.CATALOG_IMPL, ""));
      if (!(isJdbc()
          ? type.matches("(?i)|jdbc|.*\\.JdbcCatalog")
          : uri().matches("https?://.*") && type.matches("(?i)|rest|.*\\.RESTCatalog"))) {
        throw Problem.invalid(
            file
                + " must have the lines type=rest and uri=https://..., or type=jdbc and"
                + " uri=jdbc:...");
      }
      connected = isJdbc() ? jdbc(mayCreate) : rest();
    }
    return connected;
  }

  private Catalog rest() {
    RESTSessionCatalog catalog =
        new RESTSessionCatalog(
            config ->
                HTTPClient.builder(config)
                    .uri(config.get(CatalogProperties.URI))
                    .withHeaders(RESTUtil.configHeaders(config))
                    .build(),
            (session, config) -> files);
    connection = catalog;
    catalog.initialize(properties.getOrDefault("name", "default"), properties);
    return catalog.asCatalog(SessionCatalog.SessionContext.createEmpty());
  }

  private Catalog jdbc(boolean mayCreate) throws IOException {
    Map<String, String> config = new HashMap<>(properties);
    // The library demands a warehouse, though only a new table needs one. It must mean the same in
    // every folder.
    String warehouse = properties.getOrDefault(CatalogProperties.WAREHOUSE_LOCATION, "/");
    config.put(
        CatalogProperties.WAREHOUSE_LOCATION,
        warehouse.contains(":") ? warehouse : FileSystems.resolve(warehouse, conf).toString());
    JdbcClientPool pool = new JdbcClientPool(uri(), config);
    connection = pool;
    String name = properties.get("name");
    JdbcCatalog catalog = new JdbcCatalog(any -> files, any -> pool, mayCreate);
    catalog.initialize(name == null ? "default" : name, config);
    if (name == null) {
      catalog = new JdbcCatalog(any -> files, any -> pool, false);
      catalog.initialize(onlyName(pool), config);
    }
    return catalog;
  }

  /** One database may hold several catalogs, each of which sees only its own tables. */
  private String onlyName(JdbcClientPool pool) throws IOException {
    List<String> names = new ArrayList<>();
    try {
      pool.run(
          database -> {
            try (Statement statement = database.createStatement();
                ResultSet rows =
                    statement.executeQuery(
                        "SELECT catalog_name FROM iceberg_tables UNION SELECT catalog_name FROM"
                            + " iceberg_namespace_properties ORDER BY 1")) {
              while (rows.next()) {
                names.add(rows.getString(1));
              }
            }
            return names;
          });
    } catch (SQLException e) {
      throw new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the run was stopped");
    }
    if (names.size() > 1) {
      throw Problem.invalid(
          "its database holds the catalogs "
              + Display.list(names)
              + ". Choose one with a line name=... in "
              + file);
    }
    return names.isEmpty() ? "default" : names.get(0);
  }

  TableLog open(String table, Optional<Long> snapshot, StoredFiles stored) throws IOException {
    try {
      return new IcebergLog(
          ((HasTableOperations) catalog(false).loadTable(TableIdentifier.parse(table)))
              .operations(),
          files,
          snapshot,
          stored,
          conf);
    } catch (NoSuchTableException | NoSuchNamespaceException e) {
      throw Problem.invalid("the catalog of " + file + " has no such table");
    }
  }

  boolean hasForWriting(String table) throws IOException {
    try {
      return catalog(true).tableExists(TableIdentifier.parse(table));
    } catch (NoSuchNamespaceException e) {
      return false;
    }
  }

  LakeTarget create(String table) throws IOException {
    Catalog catalog = catalog(true);
    if (isJdbc() && !properties.containsKey(CatalogProperties.WAREHOUSE_LOCATION)) {
      throw Problem.invalid("a new table needs a line warehouse=FOLDER in " + file);
    }
    TableIdentifier name = TableIdentifier.parse(table);
    return IcebergTarget.create(
        files,
        Optional.empty(),
        (schema, spec, staged) -> {
          try {
            if (catalog instanceof SupportsNamespaces spaces
                && !spaces.namespaceExists(name.namespace())) {
              spaces.createNamespace(name.namespace());
            }
          } catch (AlreadyExistsException e) {
            // Another writer has just made it.
          }
          return catalog.buildTable(name, schema).withPartitionSpec(spec).createTransaction();
        });
  }

  String withoutSecrets(String message) {
    List<String> secrets = new ArrayList<>();
    properties.forEach(
        (key, value) -> {
          if (SECRET_KEY.matcher(key).find()) {
            secrets.add(value);
            // Such as the secret of "client:secret", or the token of "Bearer token".
            secrets.add(value.replaceFirst(".*[: ]", ""));
          }
          SECRET_IN_URI
              .matcher(value)
              .results()
              .forEach(
                  found -> secrets.add(Objects.requireNonNullElse(found.group(1), found.group(2))));
        });
    secrets.removeIf(String::isEmpty);
    secrets.sort(Comparator.comparingInt(String::length).reversed());
    for (String secret : secrets) {
      message = message.replace(secret, "***");
    }
    return message;
  }

  void close() {
    IOUtils.closeQuietly(connection);
  }
}
