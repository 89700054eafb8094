package io.github.avrojoin.common.fs;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.UnsupportedFileSystemException;

/**
 * Says what to do about the failures to reach a file system that Hadoop words for its own
 * developers.
 */
final class AccessFailures {
  private static final Pattern NO_TICKET =
      Pattern.compile(
          "Client cannot authenticate via:\\[.*KERBEROS|No valid credentials provided|Ticket"
              + " expired");
  private static final Pattern NO_CONNECTOR =
      Pattern.compile("Class org.apache.hadoop.fs.s3a.\\S+ not found");

  private AccessFailures() {}

  static Optional<String> explain(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      String message = String.valueOf(cause.getMessage());
      if (cause instanceof IOException && NO_TICKET.matcher(message).find()) {
        return Optional.of(
            "the Kerberos ticket has expired, or there is none. Run kinit, or log in with -D"
                + " avrojoin.kerberos.principal=NAME -D avrojoin.kerberos.keytab=FILE");
      }
      if (cause instanceof ClassNotFoundException && NO_CONNECTOR.matcher(message).find()) {
        return Optional.of(
            "Hadoop's S3 connector is missing. Add it with the command: avrojoin add-s3\n"
                + "Under hadoop jar, put hadoop-aws and its AWS bundle on the class path of the"
                + " client and the nodes");
      }
      if (cause instanceof UnsupportedFileSystemException && message.matches(".*\"s3n?\"")) {
        return Optional.of("Hadoop's paths on S3 start with s3a://");
      }
    }
    return Optional.empty();
  }
}
