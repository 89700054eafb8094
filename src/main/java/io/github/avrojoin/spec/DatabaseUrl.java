package io.github.avrojoin.spec;

import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The URL of a database. Its {@link #toString} has no password and no parameters, so it may be
 * shown anywhere.
 *
 * @param typed the whole URL, which must not be shown
 */
public record DatabaseUrl(String typed) {
  private static final Pattern START =
      Pattern.compile(
          "(?i)jdbc:\\w*:?|(postgres(ql)?|mysql|mariadb|mssql|sqlserver|oracle)(\\+\\w+)?(://?|//)"
              // psql also takes settings in place of a URL.
              + "|(?=.*\\bpassword=)(host|hostaddr|port|dbname|user|password)=(?=.* )");
  private static final String HOST = "(?:\\[[\\p{XDigit}:.]*]|[\\w.-]*)(?::\\d+)?";

  /**
   * People do not escape their passwords, so one ends at the first at sign after which the rest
   * makes sense.
   */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?s)([\\w+:]+)://(?:([^:/?;]*)(?::(.*?))?@)??("
              + HOST
              + "(?:,"
              + HOST
              + ")*)(?:/([^?;@=]*))?(?:[?;]([\\w.-]+=.*)?)?");

  /**
   * What a URL of the form {@code scheme://user:password@hosts/database?parameters} says. A part
   * that it lacks is empty.
   */
  public record Parts(
      String scheme,
      String user,
      String password,
      String hosts,
      String database,
      String parameters) {
    @Override
    public String toString() {
      return scheme
          + "://"
          + (user.isEmpty() ? "" : user + "@")
          + hosts
          + (database.isEmpty() ? "" : "/" + database);
    }
  }

  /** The URL that a table's path is, if it is one. */
  public static Optional<DatabaseUrl> in(String path) {
    return (path.indexOf(':') > 0 || path.contains("password=")) && START.matcher(path).lookingAt()
        ? Optional.of(new DatabaseUrl(path))
        : Optional.empty();
  }

  /** A path as it is or, if it is a database's URL, as that may be shown. */
  public static String shown(String path) {
    return in(path).map(DatabaseUrl::toString).orElse(path);
  }

  /** Empty if it has a form of its driver's own. */
  public Optional<Parts> parts() {
    Matcher url = PARTS.matcher(typed);
    IntFunction<String> part = group -> Objects.requireNonNullElse(url.group(group), "");
    return url.matches()
        ? Optional.of(
            new Parts(
                part.apply(1),
                part.apply(2),
                part.apply(3),
                part.apply(4),
                part.apply(5),
                part.apply(6)))
        : Optional.empty();
  }

  @Override
  public String toString() {
    if (parts().isPresent()) {
      return parts().get().toString();
    }
    String place = typed.replaceFirst("(?s)[?;].*", "");
    Matcher start = START.matcher(typed);
    // Of any other form, only a file's path is sure to hold no password.
    return !typed.regionMatches(true, 0, "jdbc:", 0, "jdbc:".length())
            || place.contains("//")
            || typed.contains("@")
            || place.contains("=")
        ? (start.lookingAt() ? start.group() : "") + "…"
        : place;
  }
}
