package io.github.avrojoin.storage.database;

import io.github.avrojoin.spec.DatabaseUrl;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Connects to a URL through the driver that takes it. No driver is loaded before. */
final class Drivers {
  private Drivers() {}

  static Database connect(DatabaseUrl url, ClassLoader loader) throws SQLException {
    String product =
        url.typed().toLowerCase(Locale.ROOT).replaceFirst("(?s)^(?:jdbc:)?(\\w*).*", "$1");
    return switch (product) {
      case "mysql", "mariadb" -> MySqlDatabase.connect(partsOf(url));
      case "sqlite" -> SqliteDatabase.connect(url.typed());
      case "postgres", "postgresql", "host", "hostaddr", "port", "dbname", "user", "password" ->
          PostgresDatabase.connect(partsOf(url));
      default -> other(url, loader);
    };
  }

  private static DatabaseUrl.Parts partsOf(DatabaseUrl url) throws SQLException {
    // The short form jdbc:postgresql:shop names a database of this machine.
    return new DatabaseUrl(url.typed().replaceFirst("^(jdbc:postgresql:)(?!/)", "$1///"))
        .parts()
        .orElseThrow(
            () ->
                new SQLException(
                    "its URL is not like"
                        + " postgresql://USER:PASSWORD@HOST:PORT/DATABASE?NAME=VALUE"));
  }

  /** DriverManager would not see the drivers that {@code -libjars} adds. */
  private static Database other(DatabaseUrl url, ClassLoader loader) throws SQLException {
    for (java.sql.Driver driver : ServiceLoader.load(java.sql.Driver.class, loader)) {
      try {
        Connection connection =
            driver.acceptsURL(url.typed()) ? driver.connect(url.typed(), new Properties()) : null;
        if (connection != null) {
          return new Database(connection, connection.getMetaData().getDatabaseProductName());
        }
      } catch (SQLException | RuntimeException e) {
        // The failure is not kept as a cause, since a stack trace would show its message.
        throw new SQLException(
            withoutSecrets(String.valueOf(e.getMessage()), url),
            e instanceof SQLException known ? known.getSQLState() : null);
      }
    }
    throw new SQLException(
        "no driver takes this URL. Give the jdbc: URL, and add its driver's jar to the class path"
            + " or with -libjars");
  }

  /** A driver may quote its URL, or any part of it. */
  static String withoutSecrets(String message, DatabaseUrl url) {
    String text = message.replace(url.typed(), url.toString());
    Matcher secret =
        Pattern.compile(
                "(?i)(?:password|pwd|secret|token|key)\\w*=(\\{[^}]*}|[^;&,)]+)|://[^:/?;]*:(.+)@|:\\w+/(.+)@")
            .matcher(url.typed());
    while (secret.find()) {
      for (int group = 1; group <= secret.groupCount(); group++) {
        text =
            secret.group(group) == null
                ? text
                : text.replace(secret.group(group), "…")
                    .replace(Login.decode(secret.group(group)), "…");
      }
    }
    return text;
  }
}
