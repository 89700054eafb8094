package io.github.avrojoin.storage.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.avrojoin.spec.DatabaseUrl;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A URL taken apart for one of the built-in drivers, which then sees the password only as a
 * property. Drivers log their URLs.
 */
final class Login {
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");
  private static final Pattern WORD_BREAK = Pattern.compile("[-_](\\w)");

  final String hosts;

  /** As the URL has it, with its escapes. */
  final String database;

  final Properties properties = new Properties();

  /**
   * @param variable the environment variable that has the password, if the URL has none
   */
  Login(DatabaseUrl.Parts url, UnaryOperator<String> parameterDecoder, String variable) {
    hosts = url.hosts().isEmpty() ? "localhost" : url.hosts();
    database = url.database();
    properties.setProperty(
        "user", url.user().isEmpty() ? System.getProperty("user.name") : decode(url.user()));
    String password = url.password().isEmpty() ? System.getenv(variable) : decode(url.password());
    if (password != null && !password.isEmpty()) {
      properties.setProperty("password", password);
    }
    for (String parameter : url.parameters().split("&", -1)) {
      String[] pair = parameter.split("=", 2);
      // The servers' own clients write ssl-mode and channel_binding where the drivers have sslMode
      // and channelBinding.
      String name =
          WORD_BREAK.matcher(pair[0]).replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT));
      if (!name.isEmpty()) {
        properties.setProperty(name, pair.length == 1 ? "" : parameterDecoder.apply(pair[1]));
      }
    }
  }

  /** Undoes percent escapes. Any other percent sign, and a plus, stand for themselves. */
  static String decode(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
  }
}
